"""What doclint knows of English. `chinese.py` has the same sections; `wordlists.py` the notation.

The lists are in lower case unless they say otherwise. A project's own terms belong in its preset.
"""

from doclint.languages.wordlists import words

# Sentence ends

# A full stop after one of these ends no sentence.
ABBREVIATIONS = words("""
    e[.][ ]g, i[.][ ]e, e, i, vs, cf, al, w.r.t, a.k.a, i.i.d, s.t, approx, resp, eq[n], fig, sec,
    ref, pp, vol, mr, dr, prof, proc, phys, rev, lett
""")
# A full stop after one of these ends the sentence unless a small letter follows.
FINAL_ABBREVIATIONS = words("etc")
# With their capitals. They start a sentence even where no space follows the full stop before them.
SENTENCE_OPENERS = words("The, This, It, Its, If, When, Default, For, A, An, In, And, Please")
# With their capitals. After "N." they start a sentence, where another word would be a surname.
NOT_SURNAMES = words("The, This, It, Its, If, When, Default, For, In, And, Otherwise")
# What stands before an author's initial.
BEFORE_INITIAL = words("by, and")

# Joining words

AND = words("and")
OR = words("or")
IS = words("is, are, (can|should|must) be")
# What follows a name that is the subject of its clause.
AFTER_SUBJECT = words("is, must, should")
CONDITIONS = words("if, when, unless")
OTHERWISE = words("otherwise, else")
# Words that start a new clause; "and" and "or" do so only before one of `CLAUSE_VERBS`.
CLAUSE_STARTS = words("but, if, when, because, so, which, while")
CLAUSE_VERBS = words("will, does, do, is, can[not], should")
# A translation often trades these for "should" and "can", or drops them.
MODALS = words("must, need[s], allowed")
REFERRALS = words("see, refer[s] to")
EXAMPLE = words("e.g, example[s], such as, like")

# Defaults

DEFAULT = words("default")
# What stands right before a default value.
DEFAULT_IS = words("default[s| value][ is| to]")
# "If it is not set" and "if it is None" say the same.
SET = words("[been |be ](set|given|specified|provided), [been ]none")
UNSET = words("none, default")

# Negation

# A negation that a translation must keep, as does any word that ends in `NEGATING_SUFFIX`.
NEGATIONS = words("not, cannot, never, no longer")
NEGATING_SUFFIX = "n't"
# These negate only the word that follows them.
NEGATING_DETERMINERS = words("no")
NOT_NEGATIONS = words("not only, no matter")
# After these, a negation only spells out the other case, which a translation may leave unsaid.
SPELLS_OUT = words("otherwise, if you")
# Words that turn the sense of a clause round, as in "no less than".
REVERSALS = words("no, not, cannot, unless, never, without")
REVERSING_PREFIXES = words("non")
NOT_REVERSALS = words("or not, none")
# "Not until" is translated without a negation.
UNTIL = words("until")
# Whole words that may stand for a negation in the other language.
IMPLIED_NEGATIONS = words("""
    no, not, cannot, never, nor, neither, nothing, without, unless, until, except, otherwise, else,
    instead, only, just, rather, free, off, stop, skip, drop, omit, false, kept, any, least, too,
    blank
""")
# The same for the starts of words, and for their ends.
IMPLIED_NEGATION_PREFIXES = words("""
    out(side| of| the), beyond, differ, error, from being, at (least|most), regardless,
    non, un, dis(a|ca|co|j|r|s), in(val|dep|compat|fin|suff|consis|act|corr), im(mo|po),
    ignor, exclu, avoid, prevent, fail, miss, lack, empty, forbid, remov,
    frozen, freez, remain, keep, silent, quiet
""")
IMPLIED_NEGATION_SUFFIXES = words("less")
NOT_IMPLIED_NEGATIONS = words("none, un(it|if|iq|der|do), import")
# Those of them that may also just translate a word of the other language.
WEAK_NEGATIONS = words("keep, stop, skip, drop")

# Numbers

NUMBERS = {
    word: number
    for number, word in enumerate(
        words("zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve")
    )
}
NUMBERS_ABOVE_ONE = tuple(word for word, number in NUMBERS.items() if number > 1)
# These are read only as the translation of a number.
LARGER_NUMBERS = {
    **dict(enumerate(words("(thir|four|fif|six|seven|eigh|nine)teen"), 13)),
    **dict(
        zip(range(20, 100, 10), words("(twen|thir|for|fif|six|seven|eigh|nine)ty"), strict=True)
    ),
    100: "hundred",
}
MAGNITUDES = {"thousand": 1e3, "million": 1e6, "billion": 1e9}
# Words, or their starts, that can translate a number.
IMPLIED_NUMBERS = {
    "0": words("zero"),
    "1": words("one, single, first, once, scalar"),
    "2": words("two, both, pair, twice, second, double, squar, half, binary"),
    "3": words("three, third, triple, cub"),
    "4": words("four, quad"),
    "-1": words("last"),
}
# "One" and "an" are mostly articles. They are a count only in "contains one integer".
CONTAINS = words("contain[s]")
COUNTS_OF_ONE = words("an, one")
CONTAINED = words("int, element, number")
SEVERAL = words("multiple, several")

# Ordinals

# Negative positions count from the end.
ORDINALS = {
    1: words("first, 1st"),
    2: words("second, 2nd"),
    3: words("third, 3rd"),
    4: words("fourth, 4th"),
    5: words("fifth, 5th"),
    -1: words("last"),
    -2: words("penultimate, second[ to| from] last, second-[to-]last, last but one"),
    -3: words("third[ to| from] last, third-[to-]last"),
}
# An ordinal is a position only after one of these: "first sort it" has none.
BEFORE_ORDINAL = words("the, its, their, 's, and, or")
# What stands between a part and its owner, and between an owner and its part.
PART_OF = words("(of|in)[ the][ input tensor]")
POSSESSIVE = words("'s")

# Directions

# Phrases in which X and Y cannot change places. Those of one name, in both languages, give X and Y
# the same roles: X is the source, the earlier, the greater, the minuend, the dividend, the old,
# the derived.
DIRECTIONS = {
    "transfer": (
        "from X (to|into) Y",
        "to Y from X",
        "(convert|cast|transform|map|turn|decompose|move|send)[s|ed|ing] X (to|into) Y",
        "X (is|are|be) (converted|cast|transformed|mapped|copied|sent|passed) (to|into) Y",
        "(copy|copies|assign|assigns) X (to|into) Y",
    ),
    "sequence": ("X (before|prior to) Y", "Y after X"),
    "comparison": (
        "X (greater|larger|bigger|higher|longer) than[ or equal to] Y",
        "Y (less|smaller|lower|shorter|fewer) than[ or equal to] X",
    ),
    "subtraction": ("subtract[s|ing] Y from X", "Y subtracted from X", "X minus Y"),
    "division": ("X divided by Y", "divide[s] X by Y", "X divisible by Y"),
    "replacement": ("replace[s] X (with|by) Y", "X replaced (with|by) Y"),
    "inheritance": (
        "X (subclass of|inherits from|inherited from|derived from) Y",
        "Y (base class|parent class|superclass) (of|for) X",
    ),
}

# Comparisons and ranges

# What stands before a number that is a bound.
COMPARISONS = {
    ">=": words("""
        (greater|larger|bigger|more) [than ][or ]equal[ to| than], at least, minimum[ value] is,
        equal [to ]or (greater|larger) than, no[t] [be ](less|smaller) than
    """),
    "<=": words("""
        (less|smaller) [than ][or ]equal[ to| than], at most, maximum[ value] is,
        equal [to ]or (less|smaller) than, no[t] [be ](greater|larger|more) than, not exceed
    """),
    ">": words("(greater|larger|bigger|more) than"),
    "<": words("(less|smaller|fewer) than"),
}
# The numbers that can be a bound when they are spelt out.
LIMITS = words("zero, one")
# Words that compare a value with zero.
SIGNS = {
    ">=": words("non[-][ ]negative, not [be ]negative, (zero|0) or positive, positive or (zero|0)"),
    "<=": words("non[-][ ]positive, (zero|0) or negative, negative or (zero|0)"),
    ">": words("positive"),
    "<": words("negative"),
}
# What stands before a sign that is required.
MUST_BE = words("(must|should|has to|have to) be[ a][ strictly]")
# What stands before a name that something is compared with.
COMPARED_WITH = words("than, equal to, equals")
LIKENED_TO = words("as, same with")
SAME_AS_NAME = words("same as, (shape|type|length|size) as")
# A pair in brackets is an interval a little after the first of these, right after the second, or
# right before the third.
RANGE_BEFORE = words("range, interval, between, within")
RANGE_RIGHT_BEFORE = words("in")
RANGE_AFTER = words("range, interval")
# What stands between the ends of a range that has no brackets.
RANGE_JOINTS = words("to, and")
# What starts the end of an interval that is put in words: "[0, the length of x)".
ARTICLES = words("the")

# Shapes and ranks

SHAPE = words("shape[s]")
# A list in brackets that touches one of these is still no call: "shape(N, C)".
BEFORE_BRACKETS = words("shape, range, is")
# What stands right before a shape.
DIMENSIONS_ARE = words("dimension[s][ is| are| of|:]")
SIZE_IS = words("(size|length)[ is| of]")
# Each phrase of `RANK_IS` has one of these, or one of `DIMENSIONS`.
RANK = words("rank")
# What stands before a rank, as in "the rank is 3".
RANK_IS = words("""
    (rank|ndim|input dimension) (is|must be|should be|can be), (tensor|array|input) (with|of) rank
""")
# What follows a rank after a space or a hyphen. Those of the second list may also count axes.
DIMENSIONAL = words("d, dimensional")
DIMENSIONS = words("dim, dimension[s]")
# "The last two dimensions" and "one dimension" are axes, and no rank.
BEFORE_AXES = words("the, first, last, these, most")
ONE_AXIS = words("(one|1) dimension")
# The starts of words for a value that has a rank, unlike an operation such as "2-D pooling".
TENSORS = words("tensor, input, array, matri")
IMPLIED_RANKS = {0: words("scalar"), 1: words("vector"), 2: words("matri")}
SCALAR = words("scalar, 0[-]d")

# Data types and devices

DATA_TYPE = words("data[ ]type, dtype")
# Names of data types that are also plain words or Python types: alone, they are no data type.
VAGUE_DTYPES = words("bool, boolean, double, half, real, complex")
# Any word of its family bears out a kind of number.
NUMBER_KINDS = {"bool": words("bool"), "real": words("float"), "complex": words("complex")}
# What stands before a family of data types, and the words that bear each family out.
DATA_TYPE_IS = words("(data type|datatype|dtype) (is|should be|must be)")
DTYPE_FAMILIES = {"int": words("int"), "float": words("float, fp, double, real")}
# What stands between a list of data types and the device that it holds for.
ON_DEVICE = words("[only ](on|for|in)[ the]")
# The word for any device.
DEVICE = words("device")

# Sameness

# "Same" makes a promise only at the end of a clause, or before one of `AFTER_SAME`.
SAME = words("same")
AFTER_SAME = words("as, with, to, of, shape, dim, [d]type, data, size, rank")
IDENTICAL = words("identical, consistent with")
# What is promised to be the same, beside `SHAPE`.
SAME_SHAPE = words("(same|its|it's|the|and) dim[ension|ention][s]")
SAME_TYPE = words("[d|data|data |data_]type[s]")
# "Of the same type" is about data types only where the text has one of these.
DATA = words("data, dtype, tensor, array, input")
# "The type is float32" gives a type of its own, and promises nothing.
OWN_VALUES = words("[b]float, [u]int, bool, complex, scalar, constant")
# "The same as dtype" names a parameter, and no other value.
SAME_AS_PARAMETER = words("same (as|with) (dtype|shape)")
# A comma after the first of these, or before the second, does not end the promise.
LISTED_ASPECTS = words("shape, type")
SAME_GOES_ON = words("[which is ]the same")
# Parts of words that can translate a promise, and its two aspects.
LOOSELY_SAME = words("""
    same, identical, consistent, equal, match, like, common, preserv, keep, determin, broadcast,
    follow, based on, has the [data ]type of, input shape
""")
LOOSELY_SHAPE = words("shape, dim, size, rank, length, broadcast")
LOOSELY_TYPE = words("type, precision")
SHAPE_BY_PARAMETER = words("shape[ is][ ]shape")
TYPE_BY_PARAMETER = words("type[ is][ ]dtype, and dtype")

# Choices, and the ints that stand for them

RESPECTIVELY = words("respectively, correspond, in (that|this) order")
# What stands between a name and its int, and between an int and its name.
NAME_TO_INT = words("or, is, means, maps to, corresponds to")
INT_TO_NAME = words("or, is, for, means, stands for")
# The starts of words by which a text says what its ints mean.
INT_MEANINGS = words("int, index, id, number")
NOT_INT_MEANINGS = words("ide")
# What stands between a parameter and its value: "if mode is 'sum'".
HAS_VALUE = words("is, in")

# Versions and deprecation

VERSION_BEFORE = words("version, since, release, cuda, cudnn, python")
VERSION_AFTER = words("or (later|higher|newer|above)")
DEPRECATED = words("deprecat, obsolete")
# Parts of words that can translate "deprecated".
DISCOURAGED = words("deprecat, obsolete, discard, abandon, no longer, not recommend, removed")

# Written types

# The function that is documented, and no type of result.
THIS_FUNCTION = words("(this|the|This|The) function")
# What stands between a container and its items: "list of int".
CONTAINER_OF = words("of")

# Edits that need no translation

# Adding, dropping or exchanging these changes only the grammar.
GRAMMAR_WORDS = words("""
    a, an, the, is, are, be, been, being, was, were, will, do, does, it, its, this, that, which,
    and, then, please
""")
# The endings of inflection, each with what the word's base form has in its place.
ENDINGS = (
    *(("s", ""), ("es", ""), ("ies", "y"), ("ied", "y")),
    *(("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e")),
)
IRREGULAR_FORMS = {"has": "have", "had": "have", "indices": "index", "matrices": "matrix"}
# The parts of "don't", "can't" and "won't".
CONTRACTIONS = {"n't": "not", "ca": "can", "wo": "will"}
# Correctly spelt, though the dictionary lacks them.
TECHNICAL_WORDS = words("""
    tuple, dict, bool[ean], int, uint, str, dtype, ndarray, iterable, callable, optimizer, logit,
    initializer, regularizer, softmax, sigmoid, quantize, dataset, tensor, scalar, broadcast
""")
