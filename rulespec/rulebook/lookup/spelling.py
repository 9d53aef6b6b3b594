"""Guessing the word behind a typo.

Most short words are one letter away from another real word, so a guess must be a slip that
people do make: "horse" is no typo for "house", but "hoise" and "huose" are.
"""

from collections.abc import Mapping

LONGEST_WORD = 30

_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm", "azertyuiop", "qsdfghjklm", "wxcvbn")
_SOUND_ALIKE = ("aeiouy", "ckq", "csz", "gj", "mn", "dt", "fv")


def correct(word: str, usual: Mapping[str, int]) -> tuple[str, ...]:
    """The word that was meant, or two that were run together, or nothing.

    `usual` gives how common each word is.
    """
    if not 3 <= len(word) <= LONGEST_WORD:
        return ()
    # Imported here because most questions have no typo, and start-up is most of the wait.
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    near = process.extract(word, list(usual), scorer=OSA.distance, score_cutoff=2, limit=None)
    likely = sorted(
        (slips, -usual[meant], meant)
        for meant, slips, _ in near
        if (_is_slip(word, meant) if slips < 2 else _is_garbled(word, meant, usual))
    )
    if likely and likely[0][0] < 2:
        return (likely[0][2],)
    for cut in range(3, len(word) - 2):
        if usual.get(word[:cut]) and usual.get(word[cut:]):
            return word[:cut], word[cut:]
    return (likely[0][2],) if likely else ()


def _is_slip(word: str, meant: str) -> bool:
    """Whether a word that is one edit from another is likely to be a typo for it."""
    if len(word) >= 7 or sorted(word) == sorted(meant):
        return True
    if len(word) < len(meant):
        return word[0] == meant[0] or len(word) >= 5
    if len(word) > len(meant):
        return word[0] == meant[0] and len(meant) >= 3
    pair = next(typed + right for typed, right in zip(word, meant) if typed != right)
    next_key = any(pair in row or pair[::-1] in row for row in _KEY_ROWS)
    return len(word) >= 4 and (next_key or any(set(pair) <= set(each) for each in _SOUND_ALIKE))


def _is_garbled(word: str, meant: str, usual: Mapping[str, int]) -> bool:
    """Two edits are forgiven only in a long word that players often need."""
    return len(word) >= 6 and len(meant) >= 7 and word[:2] == meant[:2] and usual.get(meant, 0) >= 4
