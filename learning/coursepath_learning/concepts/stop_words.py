"""English words that name no subject matter."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


FUNCTION_WORDS = _words("""
    a about above across after again against all along also although always am among an and another any are around as at
    be because been before behind being below besides between beyond both but by can cannot could did do does doing done
    down during each eg either else especially etc even ever every few five for four from further had has have having he
    her here him his how however ie if in into is it its itself just least less like ll many may me might more most much
    must my neither no nor not now of off often on once one only onto or other others otherwise our out over own per
    rather re same several shall she should since so some such than that the their them themselves then there therefore
    these they this those though three through throughout thus to together too toward towards two under unless until up
    upon us usually ve versus very via vs was we well were what when where whereas whether which while who whom whose
    why will with within without would yet you your yourself
""")

# How catalogs talk about teaching. No concept is, or contains, one of these. Plurals are matched by their singular.
BOILERPLATE = _words("""
    ability able acquire additional address advanced aim allow analyse analyze announced apply applying appropriate
    approval approved arranged aspect assess assigned assignment associated attendance attention available background
    based basic begin beginner beginning better brief broad campus carry catalog certificate choose class classroom
    common compare complete completed completion compute concept concurrent consent consider consideration considered
    consist construct consult contact continuation continue continued continuing corequisite count course coursework
    cover coverage covered covering create credit deal deeper define demonstrate department departmental depth derive
    describe description designed detail detailed determine develop different discover discuss discussed discussion draw
    drawn elective elementary emphasis emphasize emphasized emphasizing employ enable encouraged engage enhance enroll
    enrolled enrollment equivalent essential evaluate exam examination examine examined examining example expected
    explain exploration explore explored exploring faculty fall familiarity featuring final find focus focused focusing
    following foundation foundational freshman fundamental gain get give given goal grade graded grading graduate guest
    half hand help highlight homework hour idea identify ii iii illustrate illustrated implement importance important
    improve include included including independent instruction instructor integrate intended intensive intermediate
    interpret intro introduce introduced introducing introduction introductory investigate involve involved involving
    issue iv jointly junior key know learn learned learner lecture lesson level limited listed look main major make
    maximum meet minor module necessary need needed new offer offered offering opportunity outside overview part
    participant participate participation particular particularly perform period permission permit placed possible
    practicum preference preparation prepare prerequisite present presentation presented previous primarily principle
    prior promote provide provided providing quarter range receive recent recognize recommended register registration
    related relevant repeatable repeated require required requirement restricted review see seek selected semester
    seminar senior session solve sophomore special specific spring staff start stressed student studied study studying
    subject suitable summer supervised supervision survey syllabus take taken taking taught teach term topic toward
    treated typically undergraduate underlying understand understanding use used useful using utilize variety various
    vary version want way week weekly wide winter write year
""")

# Too vague to be a concept alone, though fine within a phrase, as in "numerical methods".
VAGUE = _words("""
    activity analysis application applied approach area art assessment basis build building case challenge change
    characteristic classical comparison complex component condition construction contemporary content context creating
    critical current design developing development effect effective element environment evaluation experience factor
    feature field first form format framework function future general good great group high impact implementation
    implication individual influence information interaction interest interpretation knowledge lab laboratory large
    learning life low making material maturity meeting method methodology model modern multiple nature need number order
    origin paper people performance perspective place point practical practice problem procedure process professional
    program project property purpose question read reading real relation relationship report research result role scale
    second sequence series set setting simple skill small solution solving source standard state strategy structure
    system task team technique text theme theoretical theory third time today tool trend type unit value work working
    workshop world written
""")

# What any course may promise, whatever its subject.
GENERIC_PHRASES = frozenset(
    {"communication skill", "conceptual framework", "critical thinking", "current research", "data set"}
    | {"oral communication", "practical experience", "problem set", "problem solving", "real data", "real world"}
    | {"research paper", "research project", "thesis", "written communication"}
)
