from rulespec.house_rules import replace_rule


@replace_rule(
    "defifoo.stone-does-not-burn",
    "Fire burns stone",
    "Fire may be played on any house, even one of stone.",
)
def fire_burns_stone(top):
    return True
