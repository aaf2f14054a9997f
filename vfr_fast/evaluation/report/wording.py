"""Numbers as a person reads them."""


def figure(value: float) -> str:
    """Three significant digits, or the whole number if it has more."""
    if abs(value) >= 999.5:
        return f"{value:,.0f}"
    return f"{value:.3g}" if abs(value) >= 0.001 else f"{value:.6f}".rstrip("0").rstrip(".")


def p_value(p: float) -> str:
    """A long one-sided run gives a value too small for a float."""
    return f"{p:.3g}" if p >= 1e-300 else "<1e-300"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + "s" * (count != 1)
