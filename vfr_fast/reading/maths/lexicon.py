"""Every word and symbol that the grammar knows, under the key that the grammar uses for it.

Phrases are parted by commas. In a phrase, `a|b` is either word, and `a|` is a word or nothing.
"""

from itertools import product

SYMBOLS = {
    symbol: key
    for key, symbols in {
        "+": "+ ＋ ➕",
        "-": "- − – — ‐ ‑ ‒ － ➖",
        "*": r"* × · ⋅ ∙ ∗ ✕ ✖ ＊ \* \times \cdot \ast",
        "/": "/ ⁄ ∕ ／",
        "÷": r"÷ ➗ \div",
        "^": "^ **",
        "=": "= == ＝",
        "(": "( [ { （",
        ")": ") ] } ）",
        "|": r"| \lvert \rvert",
        "%": r"% \% ％",
        "?": "? ？",
        ",": ", ，",
        "\n": "\n \r \\\\ \u2028",
        "<": r"< > <= >= != ≤ ≥ ≠ ≈ \le \ge \leq \geq \ne \neq \lt \gt",
        "√": r"√ \sqrt",
        "∛": "∛",
        "∜": "∜",
        "frac": r"\frac \dfrac \tfrac",
        "mod": r"\mod \bmod",
        "gcd": r"\gcd",
        "blank": "□ ☐ ▢",
        "...": "…",
        "constant": r"π \pi ∞ \infty",
    }.items()
    for symbol in symbols.split(" ")
}

_OPERATORS = {
    "plus": "plus",
    "minus": "minus, take away, takeaway, less",
    "increased": "is| increased by",
    "decreased": "is| decreased|reduced|diminished|lowered|discounted by",
    "times": "times, scaled by, lots|groups of, times as much|many|big|large as",
    "multiplied": "is| multiplied by|with, times|timesed by",
    "divided": "is| divided by, shared|split equally|evenly| by|between|among, div, out of",
    "divided into": "divided into",
    "over": "over",
    "mod": "mod, modulo",
    "more": "more|greater|larger|bigger|higher than, is| added to",
    "fewer": "less|fewer|smaller|lower than, is| subtracted|deducted|removed from,"
    " is| taken away| from",
    "off": "off of|",
    "%": "percent, per cent, pct",
    "power": "is| raised| to the|a| power|exponent of|",
    "to the": "is| raised| to the",
    "raised": "is| raised to",
    "squared": "is| squared",
    "cubed": "is| cubed",
    "doubled": "is| doubled",
    "tripled": "is| tripled|trebled",
    "halved": "is| halved, divided|split|cut in half",
    "factorial": "factorial of|",
    "negative": "negative of|, opposite of, additive inverse of",
    "=": "equals, equal to|, is equal|equivalent to, is the same as, be equal to,"
    " gives me|us|you|, makes, make, yields, results in, you|i|we get|got,"
    " to get|make|give|reach|obtain|leave, come|comes|simplifies|evaluates to,"
    " leaves, come|comes|work|works out to|as,"
    " amount|amounts to, produces, becomes",
    "is": "is, be, was, lies",
}
_PREFIXES = {
    "twice": "twice, double of|",
    "thrice": "thrice, triple|treble of|",
    "halve": "halve",
    "square": "square of|",
    "cube": "cube of|",
    "square root": "principal|positive| square root of|, sqrt of",
    "cube root": "cube|cubic|cubed root of|",
    "√": "sqrt",
    "∛": "cbrt",
    "abs": "abs, absolute value of|, magnitude of",
    "reciprocal": "reciprocal of, multiplicative inverse of",
    "sum": "sum|total of|, sum total of, add up|together, sum|total|tot up, put together,"
    " addition of, tally up|, combined value|total|sum of, their sum|total, combine",
    "product": "product of|, multiply together, multiplication of, their product",
    "mean": "average of|, arithmetic| mean of|, avg",
    "gcd": "gcd|gcf|hcf of|, greatest|highest|largest common divisor|factor of|",
    "lcm": "lcm of|, least|lowest|smallest common multiple of|",
    "min": "min|minimum of|, smaller|smallest|lesser of",
    "max": "max|maximum of|, larger|largest|greater|greatest of",
    "difference": "difference of|, their difference",
    "difference between": "difference between",
    "distance": "distance between, absolute|positive difference between|of, how far apart are|,"
    " how far away| is,"
    " how far is it from|between, how big|large is the gap|difference between,"
    " size of the difference between, gap between, distance from",
    "quotient": "quotient|ratio|division of, quotient when|, their quotient",
    "remainder": "remainder when|of|from|after|if, remainder is left when|after|if",
    "add": "add|adding on|, go up by|",
    "subtract": "subtract, go down by|, subtracting, deduct, deducting, remove, removing, take off",
    "take": "take, taking",
    "multiply": "multiply, multiplying, scale",
    "divide": "divide, dividing, split, share",
    "increase": "increase, increasing",
    "decrease": "decrease, lower, reduce, decreasing, reducing",
    "raise": "raise",
    "goes": "how many times does|can|will",
    "change": "percent|percentage|% change|increase from",
    "drop": "percent|percentage|% decrease from",
    "pow": "pow",
    "excess": "how much more|greater|bigger|larger|higher is, by how much does",
    "margin": "by how much is",
    "excess over": "how much more|greater|bigger|larger than",
    "excess later": "how much more|greater|bigger|larger",
    "shortfall": "how much less|smaller|lower is",
    "shortfall from": "how much less|smaller than",
    "addend": "what number| must|should be added to, what number| must|should|do i|you|we add to",
    "subtrahend": "what number| must|should be subtracted|taken from,"
    " what number| must|should|do i|you|we subtract|take from",
    "how far from": "how far away| from",
    "differing": "by how much do",
    "ratio": "how many times bigger|larger|greater is",
    "what percent": "by| what percent|percentage|%, what per cent, how many percent",
    "what fraction": "what fraction",
}
_LINKS = {
    "the": "the, value of, value taken by, result|outcome of,"
    " value|result|number|sum|product obtained by|from,"
    " expression, quantity",
    "and": "and, &",
    "then": "then, next, now, finally, after that, afterwards, lastly",
    "all": "all, all of that|it, the whole thing",
    "into": "into, go|fit into",
    "from": "away| from",
    "squares": "squares of",
    "cubes": "cubes of",
    "than": "is| than",
    "exceed": "exceed, exceeds",
    "differ": "differ by|",
    "by what": "by how much",
    "vanishes": "vanish, vanishes",
    "in half": "in half",
    "among": "equally|evenly| between|among|amongst",
    "parts": "equal| parts|shares|groups|pieces",
    "(": "open|left bracket|parenthesis|paren|brackets|parentheses",
    ")": "close|right bracket|parenthesis|paren|brackets|parentheses",
    "added": "are| added together|up|, are| summed, sum to, total to, add up to, combined,"
    " altogether, in total|all",
    "multiplied together": "are| multiplied together, are multiplied, multiply to",
    "left": "left over|, left over| when|after|if, remains when|after|if|, remain, remaining",
    "auxiliary": "can, could, does, did, should, would, will, must, might, are, shall",
    "how many": "how many",
    "onto": "onto, on to",
    "it": "it, that, this, result, answer, outcome",
    "itself": "itself",
    "number": "a|the|some|that|this certain|unknown|same|mystery|original|missing| number,"
    " my number, what|which number, something",
    "number of": "the| number of",
}
_REQUESTS = {
    "ask": "what is|are|was|does|do|would|will|must, what's, whats, how much is|does|are,"
    " calculate, compute, evaluate, find out|, determine, work|figure out, solve,"
    " give|tell|show me|us, give, state, obtain, get, calc, eval, substitute, plug in|, isolate,"
    " identify, express, write down|, convert, what do|would you|i|we get, how many is, solving,"
    " calculating, finding, work|figure it|this|that out, list, to find, perform, carry out,"
    " deduce, need, want, looking for, working|figuring out, crunch, with respect to, evaluating,"
    " name the number that|which is, derive, enumerate, what results|comes from|when,"
    " what is obtained by|from|, resolve,"
    " what value|number does, work through, what does that|this make,"
    " what|which number|value|result do|would|will you|i|we get|obtain by|from|,"
    " what do|would you|i|we obtain by|from|, what do|would you|i|we get by|from,"
    " what number|value results,"
    " what do|would you|i|we have after,"
    " computing, report, find every|each, i|we need|want, how much do|would|will",
    "what": "what, how much",
    "which": "what|which real| value|values of|for, which, for|at which,"
    " for what|which real| value|values of",
    "solve for": "solve|solving for",
    "simplify": "simplify",
    "roots": "all| the| distinct| real| roots|root|zeros|zeroes|zero of,"
    " distinct| real| roots|zeros|zeroes, its root|zero,"
    " every|each distinct| real| root|zero of",
    "round": "is| rounded off|, round|rounding off|, correct, accurate",
    "nearest": "to the| nearest",
    "places": "decimal place|places, decimals, dp, d . p .|, places",
    "whole": "whole number, integer, whole, unit",
    "as decimal": "as|to|into a| decimal number|, in decimal form|notation, as decimals",
    "as fraction": "as|to|into a|an| simplified|reduced|common|improper|single|exact| fraction,"
    " giving a|an exact|simplified|reduced fraction,"
    " as a rational number, in|to its| simplest|lowest|fraction|reduced form|terms",
    "as whole": "as a|an integer|whole number|",
    "as percent": "as|to|into a| percent|percentage",
}
# Words that restrict nothing, in whatever order they come. "a" before a noun is an article.
_FRAMING = {
    "noun": "question, problem, exercise, task, puzzle, quiz, test, homework, worksheet, practice,"
    " math, maths, mathematics, arithmetic, algebra, calculation, calculations, equation,"
    " equations, system, pair, set, polynomial, function, quadratic, cubic, linear, simultaneous,"
    " solution, solutions, value, values, variable, variables, unknown, unknowns, quick, simple,"
    " easy, little, small, short, basic, hand, favor, favour, lot, bit, problems, questions,"
    " exercises, warm up, warmup, review, revision, assignment, mental, final, exact, real,"
    " numeric, numerical, hard, tricky, son, daughter, kid, teacher, friend, class, school,"
    " textbook, sheet, options, choices, option, choice, answers, sums, input, query, challenge,"
    " brain teaser, addition, subtraction, multiplication, division, fractions, percentages,"
    " formula, relation, relations, conditions, condition, constraints, statement, computation,"
    " operation, operations, book, exam, lesson, instructions, note, steps, calculator, assistant,"
    " mathematician, tutor, student, child, way",
    "filler": "please, pls, plz, kindly, hi, hello, hey, there, dear, ok, okay, so, well, um, hmm,"
    " thanks, thank you, thx, cheers, many thanks, very|so much, in advance, sorry, excuse me,"
    " good morning|afternoon|evening|day, can|could|would|will you|someone|anyone, do you know,"
    " i wonder|have|forget|forgot|think|am|know, i'm, i'd, i've, i'd like|love, i would like,"
    " i was wondering, i've got, wondering, curious, stuck, trying, thinking, think, know, help,"
    " me, us, my, your, our, you, we, have, has, an, here, here's, here is|are, these, following,"
    " below, above, let, let's, lets, suppose, supposing, assume, assuming, given, if, when,"
    " where, such that, so that, given|suppose|assume|know|knowing|provided that, consider, say,"
    " also, but, both, each, at, in, on, just, only, exactly, quickly, first,"
    " start|begin|starting|beginning with|from|at, satisfy, satisfies, satisfying, solves, holds,"
    " hold, true,"
    " simultaneously, using, use, today, this|quick|easy|another|next one,"
    " all the| real|possible| solutions|values, possible, do, be|is|are a| real| number|numbers,"
    " be|is|are real, over|in the reals, real number|numbers, over|in the real numbers, numbers,"
    " by| substitution|elimination|factoring|factorising, by| completing the square,"
    " the quadratic formula, step by step, order of operations, pemdas, bodmas, bidmas,"
    " show|explain all| your|the| work|working|workings|steps|reasoning,"
    " without using| a| calculator, no calculator|calculators|explanation|words|working needed|,"
    " in your head, answer|reply|respond with|as just|only| a|the single| number|value|letter,"
    " only|just the|a number|letter, the| number only, reply, respond, return, output, provide,"
    " leave, be brief|concise, nothing else, as a mixed number, choose|pick|select one|,"
    " correct answer|option|choice|one, which of these, which of the following is|, fully,"
    " fill in the blank|blanks, what about, how about, is it that|what, together, how, hence,"
    " thus, therefore, giving, leaving, writing, expressing, showing, grateful, appreciate,"
    " appreciated, be grateful, like, love, mind, try, tried, got, asked, asks, says, said, told,"
    " remind, wondered, unsure, not sure, struggling, confused, really, actually, precisely, fast,"
    " right now|away, asap, urgent, yo, hiya, greetings, sir, folks, guys, everyone, buddy, mate,"
    " alright, right, great, good, nice, oh, ah, anyway, btw, by the way, it's, that's, there's,"
    " known, about, some, someone, anyone, any idea|ideas, no idea, have a go, see, look, by hand,"
    " mentally, carefully, correctly, briefly, simply, simplified, algebraically, obey, obeys,"
    " meet, meets, fulfil, fulfill, fulfils, work, works, whose, shown, provided, while, whereas,"
    " since, as well, too, moreover, furthermore, additionally, in addition, at the same time,"
    " at once, respectively, every| real| solution|value, the total|sum|product when|if,"
    " end up with, can't, cannot, don't know|remember|understand, can't remember,"
    " check your answer|work, double check, tonight, tomorrow, i know|get that, being, able,"
    " possibly, perhaps, maybe, don't explain, do not explain, in ascending|increasing order,"
    " separated by commas, helpful, comma separated, : ), : - ), ; ), you are, you're,"
    " the missing|unknown value, missing, complete, plain, as a number, in digits|figures|numerals,"
    " on|along a|the number line, distinct, every real, the subject, from smallest|least"
    " to largest|greatest, from lowest to highest, smallest first, sorted,"
    " if|where|when necessary|needed|appropriate, use|using|with a fraction|fractions, worth,"
    " a|an integer or a| fraction, a whole number or a| fraction, to|as a single number,"
    " where do you|i|we end up, along with, subject to, rearrange, factor|factorise|factorize and,"
    " each|every root|solution once, if there are several|multiple solutions|roots|, them all,"
    " if there is more than one solution|root|, quartic, quintic,"
    " define, defined by|as|, its, by addition|multiplication, as far|much as possible,"
    " has exactly| one|a unique|single| real| solution|root,"
    " down| to one number, balances, its value, second equation, listing, can|may take,"
    " listing|list|give all| the| roots|solutions in increasing|ascending order",
}
_REFUSED = {
    "function": "sin, cos, tan, cot, sec, csc, sinh, cosh, tanh, arcsin, arccos, arctan, log, ln,"
    " lg, exp, floor, ceil, sine, cosine, tangent, logarithm, derivative, integral",
    "constant": "pi, infinity, inf, nan",
    "restriction": "positive, nonnegative, nonzero, integers, natural, prime, even, odd, complex,"
    " imaginary, rational, is small|little|short, smallest, largest, smaller, greater, larger,"
    " greatest, least, most, not, no, or,"
    " binary, hex, hexadecimal, octal, base, modular, false, estimate, digits,"
    " for all|every|any|each, first|small|little|simple|right solution|root|value|roots|solutions",
}
UNITS = {
    spelling: spellings.split()[0]
    for spellings in (
        "$ dollar dollars usd bucks", "€ euro euros eur", "£ pound pounds gbp", "¥ yen",
        "₹ rupee rupees", "¢ cent cents", "kg kilograms", "grams", "km kilometres kilometers",
        "cm", "mm", "metres meters", "miles", "litres liters", "ml",
    )
    for spelling in spellings.split()
}  # fmt: skip

SMALL = {
    word: value
    for value, word in enumerate(
        "zero one two three four five six seven eight nine ten eleven twelve"  # noqa: SIM905
        " thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split()
    )
} | {"nought": 0}
TENS = {
    "twenty": 20, "thirty": 30, "forty": 40, "fourty": 40, "fifty": 50, "sixty": 60,
    "seventy": 70, "eighty": 80, "ninety": 90,
}  # fmt: skip
SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
MULTIPLES = SCALES | {"hundred": 100, "dozen": 12}
ORDINALS = {
    "second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6, "seventh": 7, "eighth": 8,
    "ninth": 9, "tenth": 10, "eleventh": 11, "twelfth": 12, "sixteenth": 16, "twentieth": 20,
    "hundredth": 100, "thousandth": 1000,
}  # fmt: skip
PART = {word: n for word, n in ORDINALS.items() if n > 2} | {"half": 2, "quarter": 4}
PARTS = {word + "s": n for word, n in PART.items()} | {"halves": 2}
NUMBER_WORDS = frozenset({*SMALL, *TENS, *MULTIPLES, *ORDINALS, *PART, *PARTS, "point"})

# Each spelling, as a tuple of words, and its key.
PHRASES = {
    tuple(filter(None, words)): key
    for table in (_FRAMING, _REFUSED, _OPERATORS, _PREFIXES, _LINKS, _REQUESTS)
    for key, phrases in table.items()
    for phrase in phrases.split(",")
    for words in product(*(word.split("|") for word in phrase.split()))
} | {(word,): word for word in ("of", "to", "by", "for", "with")}
OPENINGS = frozenset(words[:n] for words in PHRASES for n in range(1, len(words) + 1))
VOCABULARY = NUMBER_WORDS | set(UNITS) | {word for words in PHRASES for word in words}

SYMBOL_OPERATORS = frozenset("+-*/÷^")
WORD_OPERATORS = frozenset(_OPERATORS) - {"=", "is", "%", "negative"}
PREFIXES = frozenset(_PREFIXES) | {"∜", "frac", "factorial", "root", "round call"}
VERBS = frozenset(
    {"add", "subtract", "take", "multiply", "divide", "increase", "decrease", "raise"}
)
ASKING = frozenset({"ask", "what", "which", "solve for", "simplify", "roots"})
FORMATS = frozenset({"round", "nearest", "as decimal", "as fraction", "as percent", "as whole"})
FRAMING = frozenset(_FRAMING)
ENDS = frozenset(".?!\n")
