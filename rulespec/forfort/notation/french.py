"""The French words that are read in moves, shuffles and editions. The names are ours."""

from rulespec.notation.french import hyphenating

_WORDS = {
    "straight": "droit droite ligne ligne-droite mur-droit muraille-droite",
    "angle": "coin mur-d-angle muraille-d-angle",
    "protected-straight": "droit-protege droite-protegee ligne-protegee ligne-droite-protegee "
    "mur-droit-protege muraille-droite-protegee",
    "protected-angle": "angle-protege coin-protege mur-d-angle-protege muraille-d-angle-protegee",
    "army": "armee",
    "builder-camp": "camp-de-batisseur camp-de-batisseurs campement-de-batisseur "
    "campement-de-batisseurs camp-batisseur campement-batisseur",
    "helping-camp": "camp-de-secours campement-de-secours camp-d-aide campement-d-aide "
    "camp-de-renfort campement-de-renfort",
    "ram": "belier",
    "siege": "tour-de-siege",
    "mason": "macon",
    "drawbridge": "pont-levis",
    "camp": "campement campe",
    "build": "construit construire batit batir",
    "invade": "envahit envahir",
    "repel": "repousse repousser",
    "use": "utilise utiliser",
    "discard": "defausse defausser",
    "power": "pouvoir",
    "dungeon": "donjon",
    "north": "nord",
    "east": "est",
    "south": "sud",
    "west": "ouest",
}
FRENCH = {word: english for english, words in _WORDS.items() for word in words.split()}

LOCATIONS = {
    **{"o": "w", "no": "nw", "so": "sw", "nord": "n", "est": "e", "sud": "s", "ouest": "w"},
    **{"nord-est": "ne", "sud-est": "se", "sud-ouest": "sw", "nord-ouest": "nw"},
}

# `nord est` is left as two words: in `invade P2 nord est` they are a location and a heading.
hyphenated = hyphenating(FRENCH)
