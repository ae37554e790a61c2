"""The life so far, in a few sentences, from what really happened.

The wordings are lore. A story never holds the character's name, so that renaming leaves it true.
"""

from muster.character.engine.figures import officer_grade, school_of, specialty_id
from muster.character.life.grammar import as_sentences, fillable, filled, known_gender, pronouns, span, with_article
from muster.character.life.lore import Casting, lore_of
from muster.character.life.person import people_of_name
from muster.character.model import log
from muster.character.model.character import Character, HeldAdvantage
from muster.rules.schema.factions import Lore
from muster.rules.schema.terms import NeedsAdvantage, ServedWith, Tour
from muster.text import listed

_MOST_ADVANTAGES = 2
_ROOM_FOR_ANOTHER_ADVANTAGE = 340
"""Letters. A longer story ends after its first advantage."""
_MONTHS_OF_A_BEGINNER = 24
_LONGEST_DUTIES = 45


def write_story(character: Character, lore: Lore, casting: Casting) -> str:
    teller = _Teller(character, lore, casting)
    teller.origin()
    teller.training()
    teller.tour()
    teller.service()
    teller.honours()
    teller.advantages()
    return teller.story()


class _Teller:
    """Gathers wordings, and the facts for their slots."""

    def __init__(self, character: Character, lore: Lore, casting: Casting) -> None:
        self.character, self.lore, self.casting = character, lore, casting
        self.wordings = ""
        self.sentences: list[str] = []
        self.facts = dict(pronouns(character.build.gender))
        self.learn(homeworld=character.build.homeworld, regiment=character.posting.regiment or "", trade=self._trade())

    def story(self) -> str:
        return as_sentences(" ".join(self.sentences))

    def learn(self, **facts: str) -> None:
        self.facts |= {slot: fact for slot, fact in facts.items() if fact}

    def tell(self, *keys: str) -> None:
        """Adds a sentence, if there is a wording for it."""
        if chosen := self.casting.deal(self._usable(keys), after=self.wordings):
            self.wordings = f"{self.wordings} {chosen}".strip()
            self.sentences.append(filled(chosen, self.facts))

    def phrase(self, *keys: str) -> str:
        return filled(self.casting.deal(self._usable(keys)), self.facts)

    def _usable(self, keys: tuple[str, ...]) -> tuple[str, ...]:
        """Those of the first key that has any whose slots can all be filled."""
        known = frozenset(self.facts)
        for key in keys:
            if key in self.lore.phrases and (usable := fillable(self.lore.phrases[key], known)):
                return usable
        return ()

    def _trade(self) -> str:
        character = self.character
        if role := character.role:
            starts_with_initials = role.name[:2].isupper()
            return with_article(role.name if starts_with_initials else role.name.lower())
        specialty = specialty_id(character)
        return self.phrase(f"trade:{specialty}", "trade:soldier") if specialty else ""

    def origin(self) -> None:
        character = self.character
        ties = [school_of(character), people_of_name(character, self.lore)]
        for held in self._own_advantages():
            ties += [f"{held.name}:{held.detail}", held.name]
        self.learn(family=self.phrase(*(f"family:{tie}" for tie in ties), "family"))
        if character.is_clan:
            self.tell("origin:trueborn", "origin:unknown")
        elif character.has("Title") and not character.faction.clan:
            self.tell("origin:noble", "origin:unknown")
        else:
            self.tell("origin", "origin:unknown")

    def training(self) -> None:
        character, course = self.character, self.character.course
        if character.build.as_written:  # With no school on the sheet, there is no telling how they trained.
            if character.school_id:
                self.learn(school=self._school_name(character.school_id))
                self.tell(f"school:{character.school_id}", "school")
            return
        if course is None:
            if character.is_clan and not character.build.role:
                self.tell("training:trueborn", "training:no-trade")
            else:
                self.tell("training:none", "training:no-trade")
            return
        refusers = dict.fromkeys(each.school for each in character.build.training.applications[:-1])
        others = [self._school_name(school) for school in refusers if school != course.school_id]
        self.learn(school=self._school_name(course.school_id), refusers=listed(others, "and"))
        if outcome := self._setback(was_refused_there=course.school_id in refusers):
            self.tell("school:refused")
            self.tell(f"school:{outcome}")
        elif others:
            self.tell("school:second")
        else:
            self.tell(f"school:{course.school_id}", "school")

    def _setback(self, was_refused_there: bool) -> str:
        """What went wrong at the last school, if anything."""
        character = self.character
        if character.admission in ("rejected", "washed-out"):
            return character.admission
        if character.entrance_failed:
            return "admitted-anyway"
        return "second-course" if was_refused_there else ""

    def _school_name(self, school: str) -> str:
        known = self.character.rules.schools.get(school)
        return self.phrase(f"name:{school}") or (known.name if known else school)

    def tour(self) -> None:
        character = self.character
        regiments = [term.regiment for _, term in character.terms_of(ServedWith)]
        if character.build.training.cadre_tour:
            regiments += [term.regiment for _, term in character.terms_of(Tour)]
        if regiments and character.posting.regiment not in regiments:
            self.learn(toured=listed(regiments, "and"))
            self.tell("tour")

    def service(self) -> None:
        character, enlistment = self.character, self.character.build.service
        where = "posted" if character.posting.regiment else "unposted"
        if character.months:
            self._years_served(where)
        elif enlistment.pledged and character.posting.regiment == enlistment.regiment:
            self.tell("new:pledged")
        elif "toured" in self.facts:
            self.tell(f"toured:{where}")
        elif "trade" in self.facts or character.posting.regiment:
            self.tell(f"new:{where}")

    def _years_served(self, where: str) -> None:
        character = self.character
        tours = [event for event in character.history if isinstance(event.entry, log.YearsOfService)]
        # A story gives all the years to the duties that it names, so these must have been there from the first.
        lasting = lore_of(character, tours[0].date.year).duties if tours else ()
        duties = list(dict.fromkeys(tour.entry.note for tour in reversed(tours) if tour.entry.note in lasting))
        self.learn(years=span(character.months))
        if duties:
            pair = listed(duties[:2], "and")
            is_clumsy = len(pair) > _LONGEST_DUTIES or pair.count(" and ") > 1
            self.learn(duty=duties[0], duties=duties[0] if is_clumsy else pair)
        if officer_grade(character) and not character.build.role:
            self.learn(rank=character.rank, a_rank=with_article(character.rank))
            self.tell(f"officer:{where}")
        elif character.months < _MONTHS_OF_A_BEGINNER:
            self.tell(f"beginner:{where}", f"served:{where}")
        else:
            self.tell(f"served:{where}")

    def honours(self) -> None:
        character = self.character
        if character.kensai_kami:
            self.tell("kensai-kami")
        if character.is_clan and character.build.name.partition(" ")[2] in self.lore.bloodnames:
            self.tell("bloodname")

    def advantages(self) -> None:
        for place, held in enumerate(self._own_advantages()[:_MOST_ADVANTAGES]):
            if place and len(self.story()) > _ROOM_FOR_ANOTHER_ADVANTAGE:
                return
            subject = self._subject(held)
            self.facts.pop("subject", None)
            self.learn(subject=subject)
            self.tell(f"advantage:{held.name}:{subject}", f"advantage:{held.name}")

    def _own_advantages(self) -> list[HeldAdvantage]:
        """Those that the character chose and still has the good of, the dearest first."""
        spent = {term.advantage for _, term in self.character.terms_of(NeedsAdvantage) if term.used_up}
        chosen = {held.name: held for held in self.character.advantages if not held.granted_by}
        return sorted((held for name, held in chosen.items() if name not in spent), key=lambda held: -held.cost)

    def _subject(self, held: HeldAdvantage) -> str:
        """What an advantage is for, as a sentence would put it."""
        if held.level <= len(held.rule.level_names):
            title = held.rule.level_names[held.level - 1]
            return self.phrase(f"title:{title}:{known_gender(self.character.build.gender)}") or title
        if held.rule.detail != "skill":
            return held.detail
        skill, _, interest = held.detail.partition(": ")
        family = skill.partition("/")[0]
        return self.phrase(f"skill:{interest or family}") or interest or family.lower()
