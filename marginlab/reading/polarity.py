"""Words that come in pairs, one for plus and one for minus."""

PLAIN_SIGNS = str.maketrans("−–⊖➖⊕➕", "----++")

# Excel saves a boolean in its own language.
_TRUE = "true wahr vrai verdadero verdadeiro vero waar sant prawda истина"
_FALSE = "false falsch faux falso onwaar falskt fałsz ложь"
BOOLEANS = dict.fromkeys(_TRUE.split(), 1.0) | dict.fromkeys(_FALSE.split(), 0.0)

_PLUS = f"+ 1 +ve pos pos. positive positiv positif positivo plus yes ja oui да {_TRUE}"
_MINUS = f"- -1 -ve neg neg. negative negativ négatif negativo minus no nein nee non нет {_FALSE}"
_POLARITY = dict.fromkeys(_PLUS.split(), 1) | dict.fromkeys(_MINUS.split(), -1)


def polarity(label: str) -> int:
    """+1 or −1 if the label itself says which side it is on, and otherwise 0."""
    return _POLARITY.get(label.strip().casefold().translate(PLAIN_SIGNS), 0)


def is_boolean(cell: str) -> bool:
    return cell.strip().casefold() in BOOLEANS
