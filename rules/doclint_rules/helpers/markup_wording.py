"""What is said of each cause of broken markup. A table holds the causes of one rule.

`{text}` is the faulty text and `{name}` is the fault's detail.
"""

Saying = tuple[str, str, str, str]
"""The message and the advice in English, then in Chinese."""

INLINE: dict[str, Saying] = {
    "touches": (
        "markup touches the text beside it, so it is not rendered: {text}",
        "put a space, or a backslash and a space, between them",
        "标记紧挨着旁边的文字，不会被渲染：{text}",
        "请在两者之间加上空格，或反斜杠加空格",
    ),
    "unclosed": (
        "a backquote has no partner: {text}",
        "close the markup, or remove the backquote",
        "反引号没有配对：{text}",
        "请闭合标记，或删去该反引号",
    ),
    "backquotes": (
        "the number of backquotes is wrong: {text}",
        "write two on each side of code, and one after a role",
        "反引号的个数不对：{text}",
        "代码两侧各用两个反引号，角色之后用一个",
    ),
    "stars": (
        "the stars on the two sides do not match: {text}",
        "write two on each side for bold, or one for italics",
        "两侧星号的个数不同：{text}",
        "粗体两侧各用两个星号，斜体各用一个",
    ),
    "lone-mark": (
        "`{name}` opens markup that is never closed: {text}",
        "close it, escape it with a backslash, or write it as code",
        "`{name}` 开始的标记没有闭合：{text}",
        "请闭合标记、用反斜杠转义，或写成代码",
    ),
    "inner-space": (
        "a space stands inside the marks, so they are not rendered: {text}",
        "remove the space",
        "标记内侧有空格，不会被渲染：{text}",
        "请删去该空格",
    ),
    "nested": (
        "markup inside markup is shown as it is written: {text}",
        "keep only one of the two",
        "嵌套的标记会原样显示：{text}",
        "请只保留其中一种标记",
    ),
    "split-markup": (
        "markup runs on into a line that is indented further, which ends it: {text}",
        "indent the line like the one above",
        "标记延续到了缩进更深的下一行，因而被截断：{text}",
        "请让该行与上一行的缩进一致",
    ),
    "role": (
        "the role is mistyped, so it is shown as text: {text}",
        "write `:{name}:` with ASCII colons, right before the backquote",
        "角色写错了，会显示为普通文字：{text}",
        "请用半角冒号写成 `:{name}:`，并紧接反引号",
    ),
    "bare-role": (
        "the role has no backquote after it: {text}",
        "put what follows `:{name}:` in backquotes",
        "角色后面没有反引号：{text}",
        "请用反引号括起 `:{name}:` 之后的内容",
    ),
    "unknown-role": (
        "Sphinx has no role `{text}`",
        "did you mean `:{name}:`?",
        "Sphinx 没有角色 `{text}`",
        "是否应为 `:{name}:`？",
    ),
    "linked-role": (
        "a role cannot also be a link: {text}",
        "remove the underscore",
        "角色不能同时是链接：{text}",
        "请删去下划线",
    ),
    "substitution": (
        "`{text}` is read as a substitution, and none is defined",
        "write it as code or as a formula",
        "`{text}` 会被当作替换引用，但它没有定义",
        "请写成代码或公式",
    ),
}

LINKS: dict[str, Saying] = {
    "link-underscore": (
        "the link has no underscore at its end: {text}",
        "put `_` right after the backquote",
        "链接末尾缺少下划线：{text}",
        "请紧接反引号加上 `_`",
    ),
    "link-space": (
        "the spaces of the link are wrong: {text}",
        "put one before `<`, and none inside the angle brackets",
        "链接中的空格不对：{text}",
        "`<` 之前要有空格，尖括号内侧不要有空格",
    ),
    "markdown-link": (
        "this is Markdown, and is shown as it is written: {text}",
        "write it as reStructuredText",
        "这是 Markdown 的写法，会原样显示：{text}",
        "请改用 reStructuredText 的写法",
    ),
    "ref-to-url": (
        "`:ref:` takes a label, and makes no link of an address: {text}",
        "write it as a link, with an underscore at its end",
        "`:ref:` 只接受标签，不会把网址变成链接：{text}",
        "请写成以下划线结尾的链接",
    ),
    "url-touches": (
        "the address touches the text beside it, so the link is lost or cut short: {text}",
        "put a space between them",
        "网址紧挨着旁边的文字，链接会丢失或被截断：{text}",
        "请在两者之间加上空格",
    ),
    "target": (
        "`{text}` is read as a link, and nothing defines its target",
        "define the target; if it is a name, write it as code",
        "`{text}` 会被当作链接，但其目标没有定义",
        "请定义该目标；如果它只是名称，请写成代码",
    ),
    "label": (
        "the target is malformed, so nothing can link to it: {text}",
        "end its name with an ASCII colon, and put a space before an address",
        "链接目标的格式不对，无法被引用：{text}",
        "名称之后请用半角冒号，网址之前请加空格",
    ),
}

DIRECTIVES: dict[str, Saying] = {
    "misspelt": (
        "`{text}` is no directive, so it is dropped as a comment or shown as text",
        "write `.. {name}::`, with a space before what follows",
        "`{text}` 不是指令，会被当作注释丢弃或显示为普通文字",
        "请写成 `.. {name}::`，其后的内容之前要有空格",
    ),
    "unknown-directive": (
        "Sphinx has no directive `{text}`",
        "did you mean `{name}`?",
        "Sphinx 没有指令 `{text}`",
        "是否应为 `{name}`？",
    ),
    "signature": (
        "Sphinx cannot take the signature apart, so it declares no API that could be linked to",
        "write ASCII brackets, and nothing after the closing one",
        "Sphinx 无法解析该签名，因此不会声明可供链接的 API",
        "请使用半角括号，右括号之后不要有标点",
    ),
    "empty": (
        "the `{name}` directive has no content",
        "give it content, or remove it",
        "`{name}` 指令没有内容",
        "请补上内容，或将其删去",
    ),
    "unindented": (
        "the content of the `{name}` directive is not indented, so the directive is empty",
        "indent the content",
        "`{name}` 指令的内容没有缩进，指令因此为空",
        "请缩进其内容",
    ),
    "cramped": (
        "`{text}` is read as part of the head of the `{name}` directive",
        "put a blank line before the content",
        "`{text}` 会被当作 `{name}` 指令的参数或选项",
        "请在内容之前加一个空行",
    ),
    "option": (
        "`{text}` is no option of the `{name}` directive",
        "write a known option as `:name: value`",
        "`{text}` 不是 `{name}` 指令的选项",
        "请按 `:name: value` 的格式书写已有的选项",
    ),
    "no-content-allowed": (
        "the `{name}` directive takes no content, but this is indented under it: {text}",
        "remove the indentation, or use `figure` for a caption",
        "`{name}` 指令不能有内容，但这一行缩进在它之下：{text}",
        "请取消缩进，或改用 `figure` 添加图注",
    ),
}

BLOCKS: dict[str, Saying] = {
    "indent": (
        "a line of the paragraph is indented further: {text}",
        "indent it like the line above, or put a blank line before it",
        "段落中有一行缩进更深：{text}",
        "请与上一行对齐，或在它之前加一个空行",
    ),
    "odd-space": (
        "the line is indented with a full-width or no-break space, which Sphinx takes for text",
        "indent the page with plain spaces",
        "该行用全角空格或不换行空格缩进，Sphinx 会把它们当作文字",
        "请用普通空格缩进本页",
    ),
    "unindent": (
        "the block above ends without a blank line before: {text}",
        "put a blank line there, or indent the line as part of the block",
        "上面的块结束时缺少空行：{text}",
        "请加一个空行，或把该行缩进到块内",
    ),
    "item-indent": (
        "the line is left of its item's text, which ends the list: {text}",
        "indent it to the item's text, or put a blank line before it",
        "该行比列表项的文字靠左，列表因此中断：{text}",
        "请与列表项的文字对齐，或在它之前加一个空行",
    ),
    "entry-indent": (
        "the line is not indented under its entry, so it is shown as a parameter: {text}",
        "indent it; if it is a parameter, put a colon after the name and type",
        "该行没有缩进到所属条目之下，会显示为一个参数：{text}",
        "请缩进该行；如果它是参数，请在名称和类型之后加上冒号",
    ),
    "run-in": (
        "without a blank line before it, this is shown as running text: {text}",
        "put a blank line before it",
        "前面缺少空行，这部分会显示为连续的普通文字：{text}",
        "请在它之前加一个空行",
    ),
    "bullet-space": (
        "the bullet has no space after it, so it starts no list item",
        "put a space after it",
        "列表符号后没有空格，不会成为列表项",
        "请在其后加上空格",
    ),
    "no-literal": (
        "`::` announces an indented block, and none follows: {text}",
        "indent the block, or write one colon",
        "`::` 之后应有缩进的块，但没有：{text}",
        "请缩进该块，或只写一个冒号",
    ),
    "fence": (
        "`{text}` is Markdown, and makes no code block",
        "use `.. code-block::`",
        "`{text}` 是 Markdown 的写法，不会成为代码块",
        "请改用 `.. code-block::`",
    ),
    "markdown-table": (
        "a Markdown table is shown as lines of text",
        "use `.. list-table::` or `.. csv-table::`",
        "Markdown 表格会显示为普通文字",
        "请改用 `.. list-table::` 或 `.. csv-table::`",
    ),
    "table": (
        "the table does not line up, so it is not built: {text}",
        "align the row with the borders; a Chinese character is two columns wide",
        "表格没有对齐，无法生成：{text}",
        "请让该行与边框对齐；一个汉字占两列",
    ),
    "csv": (
        "a quoted cell is not closed, or is not followed by a comma, so the table is not built",
        "separate cells by ASCII commas, and double a quotation mark inside one",
        "带引号的单元格没有闭合，或其后不是逗号，表格无法生成",
        "请用半角逗号分隔单元格；单元格内的引号要写两次",
    ),
    "widths": (
        "the table has more columns than `{text}` gives widths",
        "give a width for each column, or quote a cell that has a comma",
        "表格的列数多于 `{text}` 给出的宽度",
        "请给每一列指定宽度，或用引号括起含逗号的单元格",
    ),
    "rows": (
        "the row has not as many cells as the first, so the table is not built: {text}",
        "write each row as a list with the same number of items",
        "该行的单元格数与第一行不同，表格无法生成：{text}",
        "请把每一行写成项数相同的列表",
    ),
    "overline": (
        "the line `{text}` underlines no title",
        "remove it, or put it right under its title",
        "`{text}` 这条线上面没有标题",
        "请删去，或让它紧接在标题之下",
    ),
    "no-title": (
        "`{text}` makes no title of the line above",
        "underline the whole title with an ASCII mark",
        "`{text}` 不能使上一行成为标题",
        "请用半角符号画出不短于标题的下划线",
    ),
    "indented-title": (
        "a title or its line cannot be indented: {text}",
        "remove the indentation",
        "标题及其下划线不能缩进：{text}",
        "请取消缩进",
    ),
    "title-level": (
        "the underline of `{text}` skips a level of titles",
        "use the mark that the other titles of its level have",
        "`{text}` 的下划线跳过了一级标题",
        "请使用同级标题所用的符号",
    ),
}

UNDERLINES: dict[str, Saying] = {
    "short-underline": (
        "the underline of `{text}` is too short",
        "make it as wide as the title; a Chinese character is two columns wide",
        "`{text}` 的下划线太短",
        "请让它不短于标题；一个汉字占两列",
    ),
}

FORMULAS: dict[str, Saying] = {
    "unclosed": (
        "`{text}` is never closed in the formula",
        "close it, or remove it",
        "公式中的 `{text}` 没有闭合",
        "请将其闭合或删去",
    ),
    "unopened": (
        "`{text}` closes nothing in the formula",
        "add its opening, or remove it",
        "公式中的 `{text}` 没有对应的开头",
        "请补上开头，或将其删去",
    ),
    "scripts": (
        "a symbol of the formula has `{text}` twice",
        "group the parts in braces; in a name, write `\\_`",
        "公式中的一个符号带了两次 `{text}`",
        "请用花括号分组；名称中的下划线请写成 `\\_`",
    ),
    "argument": (
        "`{text}` lacks an argument in the formula",
        "give it one in braces",
        "公式中的 `{text}` 缺少参数",
        "请在花括号中给出参数",
    ),
    "delimiter": (
        "`{text}` is not followed by a bracket",
        "give it one; write a brace as `\\{{`, and none as `.`",
        "`{text}` 后面不是括号",
        "请补上括号；花括号写成 `\\{{`，不要括号则写 `.`",
    ),
    "misplaced": (
        "`{text}` cannot stand here in a formula",
        "remove it, or write `\\{text}`",
        "`{text}` 不能出现在公式的这个位置",
        "请删去，或写成 `\\{text}`",
    ),
    "command": (
        "TeX has no command `{text}`",
        "did you mean `{name}`?",
        "TeX 没有命令 `{text}`",
        "是否应为 `{name}`？",
    ),
    "doubled": (
        "`{text}` reaches TeX with both backslashes, and is a line break and letters",
        "write one backslash",
        "`{text}` 的两个反斜杠都会传给 TeX，成为换行加普通字母",
        "请只写一个反斜杠",
    ),
}

EATEN: Saying = (
    "Python reads the backslash of `{text}` as an escape, so Sphinx never sees it",
    "double the backslash, or put `r` before the docstring",
    "Python 会把 `{text}` 的反斜杠当作转义，Sphinx 读不到它",
    "请把反斜杠写两次，或给 docstring 加上 `r` 前缀",
)
