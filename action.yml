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
  args:
    description: Further arguments of `doclint check`, one to a line.
  plugins:
    description: Packages of third-party rules, as pip takes them, one to a line.
  python-version:
    description: The Python that runs doclint. The job's own Python is left as it is.
    default: "3.12"

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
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
      run: |
        packages=("$GITHUB_ACTION_PATH")
        while IFS= read -r line; do
          if [ -n "$line" ]; then packages+=("$line"); fi
        done <<< "$PLUGINS"
        "$PYTHON" -I -m venv "$RUNNER_TEMP/doclint"
        bin="$RUNNER_TEMP/doclint/bin"
        if [ ! -d "$bin" ]; then bin="$RUNNER_TEMP/doclint/Scripts"; fi
        "$bin/pip" install --quiet --disable-pip-version-check -- "${packages[@]}"

    - name: Run doclint
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        CONFIG: ${{ inputs.config }}
        SOURCE: ${{ inputs.source }}
        DOCS: ${{ inputs.docs }}
        PRESET: ${{ inputs.preset }}
        BASELINE: ${{ inputs.baseline }}
        SINCE: ${{ inputs.since }}
        DOCS_SINCE: ${{ inputs.docs-since }}
        FAIL_ON: ${{ inputs.fail-on }}
        MESSAGES: ${{ inputs.lang }}
        FORMAT: ${{ inputs.format }}
        OUTPUT: ${{ inputs.output }}
        ARGS: ${{ inputs.args }}
      run: |
        arguments=(check)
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
        add --since= "$SINCE"
        add --docs-since= "$DOCS_SINCE"
        add --fail-on= "$FAIL_ON"
        add --lang= "$MESSAGES"
        add --format= "$FORMAT"
        add --output= "$OUTPUT"
        add "" "$ARGS"
        bin="$RUNNER_TEMP/doclint/bin"
        if [ ! -d "$bin" ]; then bin="$RUNNER_TEMP/doclint/Scripts"; fi
        "$bin/doclint" "${arguments[@]}"
