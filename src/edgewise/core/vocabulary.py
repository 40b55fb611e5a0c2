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
    accompany add adjust aliquot allow alternate apply arrange aspirate assemble attach autoclave
    avoid bake barbecue baste beat begin bend bind blanch blend blitz blot boil braid braise break
    bring broil bruise brush build butterfly buy calculate caramelise caramelize carmelize carve
    centrifuge check chill choose chop churn clean cleanse close coat coil collect combine continue
    cook cool core correct cover crack create crimp crumble crush cube cut dab dampen daub debone
    decant decorate decrease defat deflate defrost deglaze dehydrate determine devein dice dilute
    dip discard disolve dispose dissect dissolve distribute divide do dot douse drag drain drape
    draw dredge dribble drizzle drop dump dunk dust eat elute empty enclose enjoy ensure equilibrate
    fasten fill find finish fit flatten flick flip float fluff flute fold follow force form freeze
    frost fry garnish gather get give grab grasp grate grease grill grind halve hang have heap heat
    hold ignite immerse incorporate increase incubate inject inoculate insert install invert keep
    knead knock label lace ladle lay layer leave let lift line liquefy liquidise liquidize load
    loosen lower macerate make marinate mash massage measure melt microcook microwave mince mix
    moisten mould mound move muddle nestle nuke omit open pack paint parboil pare pass pat peel
    perform pick pierce pile pinch pipe pipet pipette pit place plop pluck plunge poach poke
    position pour preheat prepare press prick proceed process prop pull pulse pulverize punch puree
    purée push put raise reconstitute reduce refresh refrigerate reheat rehydrate release remember
    remove render repeat replace replenish reseal reserve rest resuspend return rewarm rinse roast
    roll rotate rub run saute sautee sauté save scald scatter scoop scorch score scramble scrape
    screw scrub seal sear season secure select separate serve set shake shape shave shred shuck
    sieve sift simmer skewer skim slash slather slice slide slip slit smash smear snap snip soak
    soften sonicate sort spin split spoon spray spread sprinkle squeeze stack stand start steam
    steep sterilise sterilize stir stirfry stop store strain stretch stuff submerge substitute
    surround suspend sweat sweeten swirl swish take tap taste tear temper tent test thaw thicken
    thread throw tie tighten tilt tip top toss transfer trim truss try tuck turn twist uncover
    unfold unmold unmould unplug unroll unscrew unwrap use vortex wait warm wash watch weave weigh
    whip whirl whisk wipe work wrap wring
""")

# "Butter the dish", but also "2 tbsp. Butter".
FOOD_ACTIONS = words("""
    bone bread brown butter cream digest dollop dress dry filter fix flake flavor flavour flour
    glaze grow harvest ice juice julienne light mold oil pellet pepper plate pop portion pound
    quarter salt seed shell skin sliver smoke smooth stain stem stick strip sugar thin toast water
    wet zest
""")

ACTIONS = PLAIN_ACTIONS | FOOD_ACTIONS

# Other words that are capitalised only because they start a sentence.
OPENERS = words("""
    a after also an as at be before but carefully don finally first for gently gradually he here
    however i if immediately in it its just lightly makes meanwhile my next note now on once quickly
    serves she slowly so that the then there these they this to using we what when while with yield
    yields you your
""")
