"""The few English words that rules need before any model has been loaded."""


def words(text: str) -> frozenset[str]:
    """The set of the words in `text`, so that a long list can be written as a paragraph."""
    return frozenset(text.split())


# Verbs that open directions and seldom name a food.
PLAIN_ACTIONS = words("""
    add adjust allow apply arrange aspirate assemble attach bake baste beat begin blanch blend boil
    braise break bring broil brush carve centrifuge check chill choose chop churn clean close coat
    collect combine continue cook cool core cover crack crimp crumble crush cube cut decant decorate
    deglaze defrost dice dilute dip discard dissolve divide do dot drain dredge drizzle drop dump
    dust eat elute empty enjoy fill find finish flatten flip fold form freeze frost fry garnish
    gather get give grate grease grill grind halve have heat hold immerse incubate insert invert
    keep knead ladle lay layer leave let lift line load lower make marinate mash measure melt
    microwave mince mix moisten mound move open pack pare pass pat peel pick pierce pile pinch pipe
    pipette place plunge poach poke pour preheat prepare press prick proceed process pull pulse
    punch puree purée push put raise reduce refrigerate reheat remove repeat replace reserve rest
    resuspend return rinse roast roll rub run saute sauté save scald scatter scoop score scrape
    scrub seal sear season separate serve set shake shape shred sieve sift simmer skim slice slide
    smear soak soften spin split spoon spray spread sprinkle squeeze stack stand start steam steep
    sterilize stir store strain stuff swirl take taste tear test thaw thicken thread throw tie tip
    top toss transfer trim try tuck turn uncover unmold unroll use vortex wait warm wash watch weigh
    whip whirl whisk wipe work wrap
""")

# "Butter the dish", but also "2 tbsp. Butter".
FOOD_ACTIONS = words("""
    bone bread brown butter cream dry flour glaze ice juice oil pepper salt seed shell skin
    smooth sugar toast water zest
""")

ACTIONS = PLAIN_ACTIONS | FOOD_ACTIONS

# Other words that are capitalised only because they start a sentence.
OPENERS = words("""
    a after also an as at be before but carefully don finally first for gently gradually he here
    however i if immediately in it its just lightly makes meanwhile my next note now on once quickly
    serves she slowly so that the then there these they this to using we what when while with yield
    yields you your
""")
