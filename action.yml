name: doclint
description: Check that English docstrings and Chinese pages say the same, true thing.
branding:
  icon: book-open
  color: blue

inputs:
  working-directory:
    description: The folder to run in. The configuration is looked for from here upwards.
    default: .
  config:
    description: A configuration file, instead of the nearest one.
  source:
    description: The packages or wheels, one to a line.
  docs:
    description: The folders of pages, one to a line.
  preset:
    description: generic, paddle, mindspore or a TOML file.
  baseline:
    description: The file of known faults.
  record:
    description: The review record, if it is not doclint-record.jsonl.
  side:
    description: en or zh. Fail only for what this side can mend, and list the rest as notices.
  since:
    description: Report only the faults that this git revision did not have. It must have been fetched.
  docs-since:
    description: The revision of the docs' repository, if it differs.
  fail-on:
    description: error, warning, info or never.
  lang:
    description: The language of messages, en or zh.
  format:
    description: The format of the report.
    default: github
  output:
    description: A file for the report, instead of the log.
  model:
    description: A language model that reviews the changed places, as its server names it.
  base-url:
    description: The model's server, which speaks OpenAI's chat protocol.
  api-key:
    description: The server's key, from a secret. Without one, only the offline rules run.
  token-cap:
    description: The most tokens that are sent for one pull request, if not 100000.
  args:
    description: Further arguments of `doclint check`, one to a line.
  plugins:
    description: Packages of third-party rules, as pip takes them, one to a line.
  cache:
    description: Whether to keep doclint's cache between runs, true or false.
    default: "true"
  python-version:
    description: The Python that runs doclint. The job's own Python is left as it is.
    default: "3.12"

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v7
      with:
        python-version: ${{ inputs.python-version }}
        update-environment: false

    # Inputs reach the shell only as variables, so none of them can run as a command.
    - name: Install doclint
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        PLUGINS: ${{ inputs.plugins }}
        MODEL: ${{ inputs.model }}
      run: |
        packages=("$GITHUB_ACTION_PATH${MODEL:+[review]}")
        while IFS= read -r line; do
          if [ -n "$line" ]; then packages+=("$line"); fi
        done <<< "$PLUGINS"
        # Outside GitHub's own images, this Python finds its library only through the variable.
        export LD_LIBRARY_PATH="$(dirname "$PYTHON")/../lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        "$PYTHON" -I -m venv "$RUNNER_TEMP/doclint"
        bin="$RUNNER_TEMP/doclint/bin"
        if [ ! -d "$bin" ]; then bin="$RUNNER_TEMP/doclint/Scripts"; fi
        "$bin/pip" install --quiet --disable-pip-version-check -- "${packages[@]}"

    # An entry is never overwritten, so each commit has its own and starts from the latest.
    - if: inputs.cache == 'true'
      uses: actions/cache@v6
      with:
        path: ${{ runner.temp }}/doclint-cache
        key: doclint-${{ runner.os }}-${{ github.job }}-${{ github.sha }}
        restore-keys: doclint-${{ runner.os }}-${{ github.job }}-

    - id: verdicts
      if: inputs.model != ''
      uses: actions/cache/restore@v6
      with:
        path: ${{ runner.temp }}/doclint-verdicts
        key: doclint-verdicts-${{ github.job }}-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: doclint-verdicts-${{ github.job }}-

    - name: Run doclint
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        CONFIG: ${{ inputs.config }}
        SOURCE: ${{ inputs.source }}
        DOCS: ${{ inputs.docs }}
        PRESET: ${{ inputs.preset }}
        BASELINE: ${{ inputs.baseline }}
        RECORD: ${{ inputs.record }}
        SIDE: ${{ inputs.side }}
        SINCE: ${{ inputs.since }}
        DOCS_SINCE: ${{ inputs.docs-since }}
        FAIL_ON: ${{ inputs.fail-on }}
        MESSAGES: ${{ inputs.lang }}
        FORMAT: ${{ inputs.format }}
        OUTPUT: ${{ inputs.output }}
        MODEL: ${{ inputs.model }}
        BASE_URL: ${{ inputs.base-url }}
        API_KEY: ${{ inputs.api-key }}
        TOKEN_CAP: ${{ inputs.token-cap }}
        ARGS: ${{ inputs.args }}
      run: |
        arguments=(check "--cache-dir=$RUNNER_TEMP/doclint-cache")
        add() {
          while IFS= read -r line; do
            if [ -n "$line" ]; then arguments+=("$1$line"); fi
          done <<< "$2"
        }
        add --config= "$CONFIG"
        add --source= "$SOURCE"
        add --docs= "$DOCS"
        add --preset= "$PRESET"
        add --baseline= "$BASELINE"
        add --record= "$RECORD"
        add --side= "$SIDE"
        add --since= "$SINCE"
        add --docs-since= "$DOCS_SINCE"
        add --fail-on= "$FAIL_ON"
        add --lang= "$MESSAGES"
        add --format= "$FORMAT"
        add --output= "$OUTPUT"
        add --model= "$MODEL"
        add --base-url= "$BASE_URL"
        add --token-cap= "$TOKEN_CAP"
        add --verdict-dir= "${MODEL:+$RUNNER_TEMP/doclint-verdicts}"
        add "" "$ARGS"
        if [ -n "$API_KEY" ]; then export OPENAI_API_KEY="$API_KEY"; fi
        bin="$RUNNER_TEMP/doclint/bin"
        if [ ! -d "$bin" ]; then bin="$RUNNER_TEMP/doclint/Scripts"; fi
        home=$(sed -n 's/^home = //p' "$RUNNER_TEMP/doclint/pyvenv.cfg" 2>/dev/null || true)
        export LD_LIBRARY_PATH="${home:-$bin}/../lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        "$bin/doclint" "${arguments[@]}"

    # actions/cache itself saves only after a job that passes, and a verdict can fail the job.
    - if: always() && steps.verdicts.outputs.cache-primary-key
      uses: actions/cache/save@v6
      with:
        path: ${{ runner.temp }}/doclint-verdicts
        key: ${{ steps.verdicts.outputs.cache-primary-key }}
