"""All that a diff says, in both languages."""

from doclint.history.diff.model import Minor
from doclint.model.finding import Words

TITLE = Words("API changes from {} to {}", "从 {} 到 {} 的 API 变更")
WORKING_TREE = Words("the working tree", "工作区")
NO_CHANGE = Words("No changes.", "没有变更。")
LABELLED = Words("{}: {}", "{}：{}")
HIDDEN = Words("{}: {} (see {})", "{}：{}（加 {} 查看）")
REPEATED_EDITS = Words("Edits made in many places", "多处相同的修改")
ALSO_IN = Words("also in {}", "同样见于 {}")
LEFT_OUT = Words(
    "{} more APIs do not fit in a comment. Pass `--all` for the whole report.",
    "另有 {} 个 API 因评论长度限制未列出，加 `--all` 可得到完整报告。",
)
SECTIONS = {
    "removed": Words("Removed", "已删除"),
    "moved": Words("Moved", "已移动"),
    "breaking": Words("Changed in ways that can break callers", "可能不兼容的变更"),
    "code": Words("Changed compatibly", "兼容的变更"),
    "added": Words("Added", "新增"),
    "docs": Words("Only the documentation changed", "仅文档变更"),
}
MINOR: dict[Minor, Words] = {
    "annotation": Words("APIs with annotations added or dropped", "增删了类型注解的 API"),
    "none-type": Words(
        "APIs with None put into, or taken out of, a type", "类型中增删了 None 的 API"
    ),
    "examples": Words("APIs with changed examples", "示例有改动的 API"),
    "spelling": Words("APIs with respelt words", "改动了单词拼写的 API"),
    "punctuation": Words("APIs with changed punctuation or case", "标点或大小写有改动的 API"),
    "file": Words("APIs now defined in another file", "改在其他文件中定义的 API"),
}
UNREADABLE = {
    "old": Words("Not compared, in the old state: {}: {}", "未能比较（旧版本）：{}：{}"),
    "new": Words("Not compared, in the new state: {}: {}", "未能比较（新版本）：{}：{}"),
}
ENGLISH_AHEAD = Words("English changed, Chinese did not", "英文已改，中文未改")
CHINESE_AHEAD = Words("Chinese changed, English did not", "中文已改，英文未改")
SHIFTS = Words("{}, which shifts the positional ones after it", "{}，其后的位置参数随之后移")
BREAKING = Words("{} (breaking)", "{}（不兼容）")
ALSO = Words("also {}", "别名 {}")
SIGNATURE = Words("signature", "签名")
SAME_AS = {
    "added": Words("a new name for {}", "{} 的新名称"),
    "removed": Words("still there as {}", "仍可通过 {} 使用"),
}

IMPORTABLE = {
    "added": Words("was importable, now public", "原本即可导入，现已公开"),
    "removed": Words("no longer public, but still importable", "不再公开，但仍可导入"),
    "moved": Words("the old name can still be imported", "旧名称仍可导入"),
}
KINDS = {
    "positional-only": Words("positional-only", "仅限位置参数"),
    "positional": Words("positional", "位置参数"),
    "keyword-only": Words("keyword-only", "仅限关键字参数"),
    "args": Words("variadic", "可变位置参数"),
    "kwargs": Words("variadic by keyword", "可变关键字参数"),
}
CHANGES = {
    "kind": Words("was a {1}, is a {2}", "由 {1} 变为 {2}"),
    "deprecated": Words("deprecated", "已弃用"),
    "undeprecated": Words("no longer deprecated", "不再标记为弃用"),
    "parameter-added": Words("new parameter {2}", "新增参数 {2}"),
    "parameter-removed": Words("parameter {0} removed", "删除了参数 {0}"),
    "parameter-renamed": Words("parameter {1} is now {2}", "参数 {1} 变为 {2}"),
    "parameter-kind": Words("{0} was {1}, is {2}", "{0} 由{1}变为{2}"),
    "parameter-order": Words("parameters reordered", "参数顺序有变"),
    "default added": Words("{0} now has the default {2}", "{0} 新增默认值 {2}"),
    "default removed": Words("{0} lost its default {1}", "{0} 不再有默认值 {1}"),
    "default": Words("default of {0}: {1} → {2}", "{0} 的默认值：{1} → {2}"),
    "annotation added": Words("{0} annotated as {2}", "{0} 新增类型注解 {2}"),
    "annotation removed": Words("{0} no longer annotated as {1}", "{0} 删除了类型注解 {1}"),
    "annotation": Words("annotation of {0}: {1} → {2}", "{0} 的类型注解：{1} → {2}"),
    "member-added": Words("new member {0}", "新增成员 {0}"),
    "member-removed": Words("member {0} removed", "删除了成员 {0}"),
    "file": Words("defined in {2}, was in {1}", "定义位置由 {1} 变为 {2}"),
    "page added": Words("new page {2}", "新增页面 {2}"),
    "page removed": Words("no longer on the page {1}", "不再出现在页面 {1} 中"),
}
"""By aspect, with the form where it matters. The values are: where, old, new."""
