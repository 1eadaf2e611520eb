"""What doclint knows of Chinese. `english.py` has the same sections; `wordlists.py` the notation.

Chinese has no spaces, so an entry matches wherever its characters stand. A list named `NOT_...`
holds the longer words in which an entry means something else. A project's own terms belong in its
preset.
"""

from doclint.languages.wordlists import words

# Sentence ends

FULL_STOPS = "。！？"
CLOSING_QUOTES = "”’」"
# Before one of these, a quoted sentence is a value and ends nothing: 输入“好吗？”时.
AFTER_QUOTED_VALUE = words("，, 、, 的, 时, 。")

# Joining words

AND = words("和, 与, [以]及")
OR = words("或[者][是]")
IS = words("[应|须|可以](为|是), 支持")
# What follows a name that is the subject of its clause.
AFTER_SUBJECT = words("为, 是, 需, 应, 必须, 设置, 不为, (等|大|小)于")
OTHERWISE = words("否则, 反之")
# What ends a condition: 为 True 时.
CONDITION_END = "时"
# Words that start a new clause; 或 does so only before one of `CLAUSE_NEGATIONS`.
CLAUSE_STARTS = words("并且, 而且")
CLAUSE_NEGATIONS = words("不, 未, 无, 没")
# A translation often trades these for 应 and 可以, or drops them.
MODALS = words("必须, 需要, 允许")
REFERRALS = words("参考, 参见, 参阅, 详见")
EXAMPLE = words("例如, 比如, 举例, 如")
NOT_EXAMPLE = words("如果, 如下")
# What ties a description to its noun: [N, C] 的张量.
ATTRIBUTIVE = "的"

# Defaults

DEFAULT = words("默认, 缺省")
# What stands right before a default value.
DEFAULT_IS = words("默认[值][为|是]")
# 未指定 and "is None" say the same.
SET = words("指定, 给定, 给出, 设置, 提供, 传入, [为|是][ ]none")
UNSET = words("默认, 空")

# Negation

# A negation that a translation must keep.
NEGATIONS = words("不, 没有, 无法")
NOT_NEGATIONS = words("""
    不同, 不过, 不仅, 不但, 不断, 不少, 不变, 不等, 不一, 不含, 不管, 不论,
    是不, 要不, 能不, 可不, 会不, 最不, 而不, 比不, 未来, 未知
""")
# These negate too, unless they form an adjective such as 未排序的.
NEGATING_PREFIXES = words("未")
# After these, a negation only spells out the other case, which a translation may leave unsaid.
SPELLS_OUT = words("否则, 反之, 即")
# Words that turn the sense of a clause round, as in 不小于.
REVERSALS = words("不, 没有, 无法, 无需, 未, 非")
NOT_REVERSALS = words("不同, 不过, 不仅, 不但, 不断, 未来, 未知, 非常")
# Words that may stand for a negation in the other language.
IMPLIED_NEGATIONS = words("""
    不, 没, 无, 非, 未, 勿, 否, 免, 禁, 仅, 只, 除, 缺,
    超出, 越界, 以外, 之外, 其他, 其余, 至少, 至多, 最少, 最多,
    忽略, 省略, 跳过, 关闭, 停止, 取消, 防止, 保持, 为空, 报错, 失败, 失效, 更推荐, 更建议
""")
NOT_IMPLIED_NEGATIONS = words("不断, 是否, 缺省")
# Those of them that may also just translate a word: 保持 is "not change", but also "preserve".
WEAK_NEGATIONS = words("保持, 关闭, 停止, 跳过, 取消, 防止")

# Numbers

NUMBERS = {**{word: number for number, word in enumerate("零一二三四五六七八九十")}, "两": 2}
# These multiply the numeral before them: 三百二十.
PLACE_VALUES = {"十": 10, "百": 100}
MAGNITUDES = {"千": 1e3, "万": 1e4, "百万": 1e6, "千万": 1e7, "亿": 1e8}
# Words that can translate a number.
IMPLIED_NUMBERS = {
    "0": words("零"),
    "1": words("一, 单"),
    "2": words("二, 两, 双, 平方, 成对, 一对, 一半"),
    "3": words("三, 立方"),
    "4": words("四"),
    "-1": words("最后"),
}
# A numeral is a count before a measure word, unless it follows one of `BEFORE_NO_COUNT`.
MEASURE_WORDS = words(
    "个, 种, 类, 组, 项, 次, 倍, 位, 条, 层, 张, 份, 段, 块, 轮, 步, 秒, 天, 元组"
)
BEFORE_NO_COUNT = words("第, 这, 那")
GENERAL_MEASURE_WORD = "个"
# 一个 is mostly an article. It is a count only after these.
CONTAINS = words("包含")
SEVERAL = words("多个, 多于")

# Ordinals

# What stands before the number of a position, counted from the start and from the end.
ORDINAL_PREFIXES = {1: words("第"), -1: words("倒数第")}
ORDINALS = {1: words("首个"), -1: words("最后[的]一, 最末")}
# These count from an end before a number above one and a measure word: 前两维, 后 k 个.
ENDS = {1: words("前"), -1: words("后")}
NOT_ENDS = words("当前, 目前, 之前, 之后, 以后, 然后, 前后")
AFTER_ENDS = words("个, 维, 行, 列, 位, 项, 层")
ONE = "一"
# What stands between an owner and its part: x 的第一维.
POSSESSIVE = words("[中|里|上]的, 中, 在")

# Directions

# Phrases in which X and Y cannot change places. Those of one name, in both languages, give X and Y
# the same roles: X is the source, the earlier, the greater, the minuend, the dividend, the old,
# the derived.
DIRECTIONS = {
    "transfer": (
        "(从|由|自)X(到|至|向|往|而)Y",
        "(从|由)X转[换|化](为|成|到)Y",
        "(将|把)X(转|转换|转化|变换|映射|分解|复制|拷贝|移动|发送|传递|赋值)(为|成|到|至|给)Y",
        "X(转换|转化|映射|复制|拷贝|发送|传递)(为|成|到|至|给)Y",
    ),
    "sequence": ("在Y[之|以]前X", "在X[之|以]后Y", "Y(之|以)前X", "X(之|以)后Y"),
    "comparison": ("X(大|高|多|长)于[或][者][等于]Y", "Y(小|低|少|短)于[或][者][等于]X"),
    "subtraction": ("从X[中]减去Y", "X减去Y"),
    "division": ("X除以Y", "X被Y整除"),
    "replacement": ("(用|以)Y(替换|代替|取代)X", "X替换(为|成)Y"),
    "inheritance": ("X(是|为)Y的(子|派生)类", "X(继承|派生)(自|于)Y", "Y(是|为)X的(基|父)类"),
}
NOT_DIRECTIONS = words(
    "(当|目|提|最)前, (最|然|随)后, (前|后)(向|缀|端|一), 后续, 向量, (方|前|后|正|反)向"
)

# Comparisons and ranges

# What stands before a number that is a bound.
COMPARISONS = {
    ">=": words("大于[或][者]等于, 等于或[者]大于, 最小[值](为|是), 不[能|得|应](小|少|低)于"),
    "<=": words("小于[或][者]等于, 等于或[者]小于, 最大[值](为|是), 不[能|得|应](大于|超过|高于)"),
    ">": words("大于, 超过"),
    "<": words("小于, 少于"),
}
# The same, but a verb may stand before the number: 至少包含 2 个.
COMPARISONS_BEFORE_VERB = {">=": words("至少, 最少"), "<=": words("至多, 最多")}
# The numbers that can be a bound when they are spelt out.
LIMITS = words("零")
# Words that compare a value with zero.
SIGNS = {
    ">=": words("""
        非负, 不能(为|是)负, (零|0)[ ]或[者][为|是]正, 正(数|整数|值)或[者][为|是][ ](零|0)
    """),
    "<=": words("非正, (零|0)[ ]或[者][为|是]负, 负(数|整数|值)或[者][为|是][ ](零|0)"),
    ">": words("正(数|整数|值|实数|浮点|的), (为|是)正"),
    "<": words("负(数|整数|值|的), (为|是)负"),
}
# What stands before a sign that is required.
MUST_BE = words("(必须|须|应|应该|应当|需|需要|要求|只能)[都|均][为|是][一个]")
# What stands before a name that something is compared with.
COMPARED_WITH = words("大于, 小于, 等于, 超过")
LIKENED_TO = words("与, 和, 同, 跟")
# A pair in brackets is an interval a little after the first of these, right after the second, or
# right before the third.
RANGE_BEFORE = words("范围, 区间, 介于, 取值, 属于")
RANGE_RIGHT_BEFORE = words("在, 位于")
RANGE_AFTER = words("范围, 区间, 之间, 内")
# What stands between the ends of a range that has no brackets.
RANGE_JOINTS = words("到, 至, 和, 与")

# Shapes and ranks

SHAPE = words("形状")
# Other words that a shape may follow, and those that it may stand right before.
SHAPE_BEFORE = words("形为, 维度")
SHAPED = words("tensor, 张量, 矩阵")
SIZE_IS = words("(长度|大小|size|length)[ ][为|是]")
# Each phrase of `RANK_IS` has one of these, or one of `DIMENSIONS`.
RANK = words("秩")
# What stands before a rank, as in 秩为 3.
RANK_IS = words("(维度|维数|秩|rank|ndim)[必须|应|应该|可以](为|是)")
# What follows a rank, or a number of axes.
DIMENSIONS = words("维")
# 第三维 and 最后两维 are axes, and no rank.
BEFORE_AXES = words("""
    第, 最后, 最前, 最(高|低|内|外)[的], 每, 某, 这, 那, 该, 同, 任, 另, 后, 前, 上, 下,
    任意, 其中, 增加, 减少, 多[了], 少[了]
""")
ONE_AXIS = words("一维度")
# Words for a value that has a rank, unlike an operation such as 二维池化.
TENSORS = words("张量, 矩阵, 数组, 输入")
IMPLIED_RANKS = {0: words("标量"), 1: words("向量"), 2: words("矩阵")}
SCALAR = words("标量, 0[ ]维, 零维")

# Data types and devices

DATA_TYPE = words("数据类型")
# Names of data types that are also plain words: alone, they are no data type.
VAGUE_DTYPES = words("实数, 复数")
# Any word of its family bears out a kind of number.
NUMBER_KINDS = {"bool": words("布尔"), "real": words("实, 浮点"), "complex": words("复")}
# What stands before a family of data types, and the words that bear each family out.
DATA_TYPE_IS = words("数据类型[必须|应](为|是)")
DTYPE_FAMILIES = {"int": words("整"), "float": words("浮点, 实数, 小数")}
# The word for any device.
DEVICE = words("设备")

# Sameness

# 同 alone makes a promise only before a name in Latin letters, or one of `AFTER_SAME`.
SAME = words("同")
AFTER_SAME = words("输入, 形状, 类型, 维度")
NOT_SAME = words("不同, 相同, 如同, 共同, 等同")
IDENTICAL = words("相同, 一致, 一样")
NOT_IDENTICAL = words("不相同, 不一致, 不一样")
# What is promised to be the same.
SAME_SHAPE = words("形状, 维度")
SAME_TYPE = words("类型")
# Here 维度 is one axis, and no shape. 的维度 is a shape only before one of `AFTER_OWN_SHAPE`.
NOT_SAME_SHAPE = words("定维度, 个维度, 一维度, 的维度, 维度上, 维度个, 维度进")
OWN_SHAPE = words("的维度")
AFTER_OWN_SHAPE = words("和, 与, 应, 必, 相, 一")
# 类型相同 is about data types only where the text has one of these.
DATA = words("数据, 张量, 输入")
# 类型为复数 gives a type of its own, and promises nothing.
OWN_VALUES = words("复数, 实数, 标量")
# 类型与 dtype 相同 names a parameter, and no other value.
SAME_AS_PARAMETER = words("(类型|形状)(和|与|同)[ ](dtype|shape)[ ](相同|一致|定义)")
# A comma after one of these does not end the promise: 形状、类型与 x 相同.
LISTED_ASPECTS = words("形状, 类型, 维度, 大小")
# Words that can translate a promise, and its two aspects.
LOOSELY_SAME = words("同, 一致, 一样, 等, 匹配, 不变, 决定, 广播, 被使用, 沿用, (为|使用)输入")
LOOSELY_SHAPE = words("广播, 形, 维度, 维数, 大小, 尺寸, 长度")
LOOSELY_TYPE = words("类型, 精度")
SHAPE_BY_PARAMETER = words("(形状|shape)[ ][为|由][ ]shape")
TYPE_BY_PARAMETER = words("(类型|type)[ ][为|由][ ]dtype")

# Choices, and the ints that stand for them

RESPECTIVELY = words("分别, 对应, 依次")
# What stands between a name and its int, and between an int and its name.
NAME_TO_INT = words("或[者], 即, 为, 对应[于], 对应[的]值(为|是)")
INT_TO_NAME = words("或[者], 即, 为, 表示, 代表, 对应[于]")
# Words by which a text says what its ints mean.
INT_MEANINGS = words("整数, 整型, 索引, 编号, 序号")
# What stands between a parameter and its value: mode 为 'sum' 时.
HAS_VALUE = words("为, 是, 等于, 设[置]为")

# Versions and deprecation

VERSION_BEFORE = words("版本")
VERSION_AFTER = words("版, [及]以(上|下|后|前)")
DEPRECATED = words("废弃, 弃用, 废除, 已过时")
# Words that can translate "deprecated".
DISCOURAGED = words("废, 弃, 过时, 不再, 不推荐, 不建议, 移除, 删除")

# Written types

# The function that is documented, and no type of result.
THIS_FUNCTION = words("(该|此|本)函数")
# What stands between items and their container: int 组成的列表.
ITEMS_OF = words("的, 组成的")
# What follows the first word of a remark among the types: 形状为 (n,).
REMARK_IS = words("为, 是")

# Edits that need no translation

# Adding, dropping or exchanging these changes only the grammar.
GRAMMAR_WORDS = words("的, 地, 得, 了, 并, 且, 而, 将, 会, 该, 此, 则, 即, 是, 为, 请, 中, 它, 其")
# A character that takes the place of one of these, or the reverse, mends no typo.
CONTRASTING_CHARACTERS = words("""
    不, 没, 无, 非, 未, 否, 零, 一, 二, 两, 三, 四, 五, 六, 七, 八, 九, 十,
    前, 后, 左, 右, 上, 下, 内, 外, 大, 小, 高, 低, 多, 少, 行, 列, 正, 负, 升, 降, 和, 或, 积, 差
""")
