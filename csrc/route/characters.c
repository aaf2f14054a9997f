#include "characters.h"

enum {
    SP = KIND_SPACE, NL = VFR_SHAPE_LINE, LO = VFR_SHAPE_LETTER, UP = VFR_SHAPE_CAPITAL,
    NU = VFR_SHAPE_NUMBER, OP = VFR_SHAPE_OPERATOR, EQ = VFR_SHAPE_EQUALS,
    CP = VFR_SHAPE_COMPARISON, LB = VFR_SHAPE_OPEN, RB = VFR_SHAPE_CLOSE, PC = VFR_SHAPE_PERCENT,
    CU = VFR_SHAPE_CURRENCY, CM = VFR_SHAPE_COMMA, CL = VFR_SHAPE_COLON, ST = VFR_SHAPE_STOP,
    QM = VFR_SHAPE_QUESTION, QT = VFR_SHAPE_QUOTE, SY = VFR_SHAPE_SYMBOL
};

const uint8_t vfr_ascii_kinds[128] = {
    SP, SP, SP, SP, SP, SP, SP, SP, SP, SP, NL, NL, NL, NL, SP, SP, /* controls */
    SP, SP, SP, SP, SP, SP, SP, SP, SP, SP, SP, SP, SP, SP, SP, SP, /* controls */
    SP, ST, QT, SY, CU, PC, SY, QT, LB, RB, OP, OP, CM, OP, ST, OP, /* !"#$%&'()*+,-./ */
    NU, NU, NU, NU, NU, NU, NU, NU, NU, NU, CL, CL, CP, EQ, CP, QM, /* 0123456789:;<=>? */
    SY, UP, UP, UP, UP, UP, UP, UP, UP, UP, UP, UP, UP, UP, UP, UP, /* @ABCDEFGHIJKLMNO */
    UP, UP, UP, UP, UP, UP, UP, UP, UP, UP, UP, LB, SY, RB, OP, SY, /* PQRSTUVWXYZ[\]^_ */
    QT, LO, LO, LO, LO, LO, LO, LO, LO, LO, LO, LO, LO, LO, LO, LO, /* `abcdefghijklmno */
    LO, LO, LO, LO, LO, LO, LO, LO, LO, LO, LO, LB, SY, RB, SY, SP, /* pqrstuvwxyz{|}~ */
};

static bool within(uint32_t code, uint32_t first, uint32_t last) {
    return first <= code && code <= last;
}

/* Covers Latin-1, Latin Extended-A and the basic Greek and Cyrillic letters. */
static uint32_t lower_case(uint32_t code) {
    if (within(code, 0xC0, 0xDE) || within(code, 0x391, 0x3A9) || within(code, 0x410, 0x42F))
        return code + 32;
    if (within(code, 0x100, 0x137) || within(code, 0x14A, 0x177)) return code | 1;
    if (within(code, 0x139, 0x148) || within(code, 0x179, 0x17E)) return code + (code & 1);
    return code;
}

static uint8_t kind_of(uint32_t code) {
    switch (code) {
    case 0xA0: case 0xAD: case 0x202F: case 0x205F: case 0x2060: case 0x3000: case 0xFEFF:
        return SP;
    case 0x85: case 0x2028: case 0x2029:
        return NL;
    case 0xB1: case 0xB2: case 0xB3: case 0xB7: case 0xB9: case 0xD7: case 0xF7: /* ±²³·¹×÷ */
    case 0x2044: case 0x2212: case 0x2215: case 0x2217: case 0x2219: case 0x221A: /* ⁄−∕∗∙√ */
    case 0x221B: case 0x22C5: case 0x2715: case 0x2716:                           /* ∛⋅✕✖ */
        return OP;
    case 0x2248: /* ≈ */
        return EQ;
    case 0x2260: case 0x2264: case 0x2265: case 0x2192: case 0x21D2: /* ≠≤≥→⇒ */
        return CP;
    case 0xAB: case 0xB4: case 0xBB: /* «´» */
        return QT;
    case 0x2022: case 0x2023: case 0x25AA: case 0x25CF: case 0x25E6: /* •‣▪●◦ */
        return VFR_SHAPE_BULLET;
    case 0x2026: /* … */
        return ST;
    }
    if (within(code, 0x2000, 0x200F)) return SP;
    if (within(code, 0x2010, 0x2015)) return KIND_DASH;
    if (within(code, 0x2018, 0x201F)) return QT;
    if (within(code, 0x2070, 0x207F)) return OP; /* superscripts */
    if (within(code, 0xA2, 0xA5) || within(code, 0x20A0, 0x20BF)) return CU;
    if (within(code, 0xBC, 0xBE) || within(code, 0x2150, 0x215E)) return NU; /* fractions */
    if (code < 0xC0 || within(code, 0x2000, 0x303F) || within(code, 0xD800, 0xF8FF) ||
        code >= 0xFE00)
        return SY;
    return lower_case(code) == code ? LO : UP;
}

character vfr_wide_character(const uint8_t *at, const uint8_t *end) {
    static const uint32_t least[] = {[2] = 0x80, 0x800, 0x10000};
    const character stray = {0xFFFD, SY, 1};
    uint8_t length = *at >= 0xF0 ? 4 : *at >= 0xE0 ? 3 : 2;
    if (!within(*at, 0xC2, 0xF4) || end - at < length) return stray;
    uint32_t code = *at & (0x7Fu >> length);
    for (int i = 1; i < length; i++) {
        if ((at[i] & 0xC0) != 0x80) return stray;
        code = code << 6 | (at[i] & 0x3Fu);
    }
    if (!within(code, least[length], 0x10FFFF)) return stray;
    if (within(code, 0xFF01, 0xFF5E)) { /* The full-width forms of ASCII. */
        uint8_t plain = (uint8_t)(code - 0xFEE0);
        return (character){is_ascii_letter(plain) ? plain | 32u : plain, vfr_ascii_kinds[plain], 3};
    }
    uint8_t kind = kind_of(code);
    return (character){code == 0x2019 ? '\'' : kind == UP ? lower_case(code) : code, kind, length};
}
