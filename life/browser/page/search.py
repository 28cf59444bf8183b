"""Finds library patterns, and forgives. It touches no page, so that it runs in CPython too."""

from .search_terms import is_figure, terms_of

_LONGEST_QUERY = 100
_FILLERS = ("a", "an", "and", "the", "of", "by", "pattern", "patterns")
_SHORTEST_INSIDE = 3  # letters that may match within a word, as "ship" does in "spaceship"
_SHORTEST_MENDED, _SHORTEST_MENDED_TWICE = 4, 8
_WHOLE_NAME, _IN_NAME, _IN_FACTS, _IN_SUMMARY, _NOWHERE = range(5)


class Listing:
    """What a pattern can be found by. Each text is terms with a space on either side."""

    def __init__(self, names: "list[str]", facts: str, summary: str) -> None:
        spelt = [terms_of(name) for name in names]
        self.whole_names = ["".join(terms) for terms in spelt]
        self.names = _spaced([" ".join(terms) for terms in spelt])
        self.facts, self.summary = _spaced(terms_of(facts)), _spaced(terms_of(summary))

    def place_of(self, term: "_Term") -> int:
        if term.is_in(self.names, True) or term.begins_one_of(self.whole_names):
            return _IN_NAME
        if term.is_in(self.facts, True):
            return _IN_FACTS
        return _IN_SUMMARY if term.is_in(self.summary, False) else _NOWHERE


class _Term:
    """A word of the query, with the forms in which it may turn up."""

    def __init__(self, word: str, near_words: "list[str] | None" = None) -> None:
        self._word, self._is_figure = word, is_figure(word)
        self._whole_forms = [f" {form} " for form in _forms(word) + (near_words or [])]
        self._endings = [form + " " for form in _singulars(word)]

    def is_in(self, text: str, also_within_words: bool) -> bool:
        if self._is_figure:
            return self._whole_forms[0] in text
        if " " + self._word in text or any(form in text for form in self._whole_forms):
            return True
        may_be_within = also_within_words and len(self._word) >= _SHORTEST_INSIDE
        return may_be_within and (self._word in text or any(ending in text for ending in self._endings))

    def begins_one_of(self, names: "list[str]") -> bool:
        return not self._is_figure and any(name.startswith(self._word) for name in names)


def search(query: str, listings: "list[Listing]") -> "tuple[list[int], bool]":
    """Where the matches are in the list, best first, and whether the spelling had to be guessed at."""
    words = terms_of(query[:_LONGEST_QUERY])
    whole = "".join(words)
    words = [word for word in words if word not in _FILLERS] or words
    found = _ranked(whole, [_Term(word) for word in words], listings)
    if found:
        return found, False
    return _ranked(whole, [_mended(word, listings) for word in words], listings), True


def _ranked(whole: str, terms: "list[_Term]", listings: "list[Listing]") -> "list[int]":
    """Every term must match, and a listing is as good as its worst."""
    ranks = []
    for index, listing in enumerate(listings):
        rank = _WHOLE_NAME if whole in listing.whole_names else _worst_place(terms, listing)
        if rank != _NOWHERE:
            ranks.append((rank, index))
    return [index for _, index in sorted(ranks)]


def _worst_place(terms: "list[_Term]", listing: Listing) -> int:
    worst = _IN_NAME
    for term in terms:
        worst = max(worst, listing.place_of(term))
        if worst == _NOWHERE:
            break
    return worst


def _mended(word: str, listings: "list[Listing]") -> _Term:
    """A word that matches nothing also stands for those that are a slip or two away. Numbers are never guessed."""
    term = _Term(word)
    if len(word) < _SHORTEST_MENDED or not word.isalpha() or _ranked(word, [term], listings):
        return term
    known: "set[str]" = set()
    for listing in listings:
        known.update((listing.names + listing.facts).split() + listing.whole_names)
    slips = 2 if len(word) >= _SHORTEST_MENDED_TWICE else 1
    return _Term(word, [other for other in known if any(_within(form, other, slips) for form in _forms(word))])


def _within(first: str, second: str, slips: int) -> bool:
    """Whether so many letters added, dropped, changed or swapped make one the other."""
    if first == second:
        return True
    if not slips or abs(len(first) - len(second)) > slips:
        return False
    while first[:1] == second[:1]:
        first, second = first[1:], second[1:]
    rests = [(first[1:], second), (first, second[1:]), (first[1:], second[1:])]
    if first[:2] == second[1:2] + second[:1]:
        rests.append((first[2:], second[2:]))
    return any(_within(one, other, slips - 1) for one, other in rests)


def _forms(word: str) -> "list[str]":
    return [word] + _singulars(word)


def _singulars(word: str) -> "list[str]":
    """What it might be the plural of."""
    endings = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "fe"), ("ves", "f"))
    forms = [word[: -len(plural)] + singular for plural, singular in endings if word.endswith(plural)]
    return [form for form in forms if len(form) >= _SHORTEST_INSIDE]


def _spaced(terms: "list[str]") -> str:
    return " " + " ".join(terms) + " "
