"""The few English words that rules need before any model has been loaded."""


def words(text: str) -> frozenset[str]:
    """The set of the words in `text`, so that a long list can be written as a paragraph."""
    return frozenset(text.split())


_LETTERS_ONLY = bytes(byte if chr(byte).islower() and byte < 128 else 32 for byte in range(256))


def mentions(text: str, vocabulary: frozenset[str]) -> bool:
    """Whether `text` has one of these lower-case ASCII words. Far quicker than a pattern."""
    letters = text.lower().encode(errors="replace").translate(_LETTERS_ONLY)
    return not vocabulary.isdisjoint(letters.decode().split())


# Verbs that open directions and seldom name a food.
PLAIN_ACTIONS = words("""
    accompany add adjust allow alternate apply arrange aspirate assemble attach avoid bake barbecue
    baste beat begin bind blanch blend boil braise break bring broil brush buy caramelize carmelize
    carve centrifuge check chill choose chop churn clean close coat coil collect combine continue
    cook cool core correct cover crack crimp crumble crush cube cut dab daub debone decant decorate
    decrease defrost deglaze devein dice dilute dip discard dissolve distribute divide do dot douse
    drain drape dredge dribble drizzle drop dump dust eat elute empty enclose enjoy fill find finish
    fit flatten flip float fluff flute fold follow force form freeze frost fry garnish gather get
    give grate grease grill grind halve have heap heat hold immerse incorporate increase incubate
    insert invert keep knead label lace ladle lay layer leave let lift line liquefy liquidize load
    loosen lower make marinate mash measure melt microcook microwave mince mix moisten mound move
    nestle omit open pack paint parboil pare pass pat peel pick pierce pile pinch pipe pipette place
    plop plunge poach poke position pour preheat prepare press prick proceed process prop pull pulse
    punch puree purée push put raise reconstitute reduce refresh refrigerate reheat rehydrate
    remember remove render repeat replace reserve rest resuspend return rinse roast roll rotate rub
    run saute sautee sauté save scald scatter scoop score scramble scrape scrub seal sear season
    secure select separate serve set shake shape shave shred sieve sift simmer skewer skim slash
    slice slide slip slit smash smear snip soak soften sort spin split spoon spray spread sprinkle
    squeeze stack stand start steam steep sterilize stir stirfry stop store strain stuff substitute
    surround sweat swirl swish take tap taste tear temper tent test thaw thicken thread throw tie
    tilt tip top toss transfer trim truss try tuck turn twist uncover unfold unmold unplug unroll
    unwrap use vortex wait warm wash watch weigh whip whirl whisk wipe work wrap wring
""")

# "Butter the dish", but also "2 tbsp. Butter".
FOOD_ACTIONS = words("""
    bone bread brown butter cream dry flour glaze ice juice oil pepper plate pop pound
    quarter salt seed shell skin smooth stick sugar toast water wet zest
""")

ACTIONS = PLAIN_ACTIONS | FOOD_ACTIONS

# Other words that are capitalised only because they start a sentence.
OPENERS = words("""
    a after also an as at be before but carefully don finally first for gently gradually he here
    however i if immediately in it its just lightly makes meanwhile my next note now on once quickly
    serves she slowly so that the then there these they this to using we what when while with yield
    yields you your
""")
