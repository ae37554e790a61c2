"""The life so far, in a few sentences, from what really happened.

The wordings are lore. A story never holds the character's name, so that renaming leaves it true.
"""

from muster.character.life import wording
from muster.character.life.casting import Casting
from muster.character.life.lore import lore_of
from muster.character.life.standing import officer_grade, school_of, specialty_of
from muster.character.model import log
from muster.character.model.character import Character, HeldAdvantage
from muster.dice import Dice
from muster.rules.lookup import listed
from muster.rules.lore import Lore
from muster.rules.terms import NeedsAdvantage, Tour

_MOST_ADVANTAGES = 2
_ROOM_FOR_ANOTHER_ADVANTAGE = 340
"""Letters. A longer story ends after its first advantage."""
_MOST_DUTIES = 2


def tell_story(character: Character, dice: Dice) -> str:
    return write_story(character, lore_of(character), Casting(dice))


def write_story(character: Character, lore: Lore, casting: Casting) -> str:
    teller = _Teller(character, lore, casting)
    sentences = [teller.origin(), teller.training(), teller.tour(), teller.kensai_kami(), teller.service()]
    sentences.append(teller.bloodname())
    for told, advantage in enumerate(teller.advantages()[:_MOST_ADVANTAGES]):
        if not told or sum(map(len, sentences)) < _ROOM_FOR_ANOTHER_ADVANTAGE:
            sentences.append(teller.advantage(advantage))
    return wording.as_sentences(" ".join(filter(None, sentences)))


class _Teller:
    def __init__(self, character: Character, lore: Lore, casting: Casting) -> None:
        self.character, self.lore, self.casting = character, lore, casting
        self.facts = dict(wording.grammar(character.build.gender))
        self.learn(homeworld=character.build.homeworld, regiment=character.posting.regiment or "")
        self.learn(trade=self._trade())

    def learn(self, **facts: str) -> None:
        self.facts |= {slot: fact for slot, fact in facts.items() if fact}

    def say(self, *keys: str) -> str:
        """One wording of the first key that has any whose slots can all be filled."""
        for key in keys:
            usable = tuple(each for each in self.lore.phrases.get(key, ()) if wording.slots(each) <= self.facts.keys())
            if usable:
                return wording.filled(self.casting.deal(usable), self.facts)
        return ""

    def _trade(self) -> str:
        character = self.character
        if role := character.rules.roles.get(character.build.role or ""):
            is_acronym = role.name[:2].isupper()
            return self.say("trade") or wording.with_article(role.name if is_acronym else role.name.lower())
        specialty = specialty_of(character)
        return self.say(f"trade:{specialty}", "trade:soldier") if specialty else ""

    def origin(self) -> str:
        character = self.character
        keys = ["origin"]
        if character.is_clan:
            keys.insert(0, "origin:trueborn")
        elif any(held.name == "Title" for held in character.advantages):
            keys.insert(0, "origin:noble")
        circles = [f"family:{held.name}:{held.detail}" for held in character.advantages]
        circles += [f"family:{held.name}" for held in self.advantages()]
        self.learn(family=self.say(f"family:{school_of(character)}", *circles, "family"))
        return self.say(*keys, "origin:unknown")

    def training(self) -> str:
        character, course = self.character, self.character.course
        if course is None:
            keys = ["training:none", "training:no-trade"]
            if character.is_clan and not character.build.role:
                keys.insert(0, "training:trueborn")
            return self.say(*keys)
        refusers = dict.fromkeys(each.school for each in character.build.training.applications[:-1])
        others = [self._school_name(school) for school in refusers if school != course.school_id]
        self.learn(school=self._school_name(course.school_id), refusers=listed(others, "and"))
        if character.admission == "rejected":
            return self.say("school:rejected")
        if character.admission == "washed-out":
            return f"{self.say('school:refused')} {self.say('school:washed-out')}".strip()
        if character.entrance_failed:
            return f"{self.say('school:refused')} {self.say('school:admitted-anyway')}".strip()
        if course.school_id in refusers:
            return f"{self.say('school:refused')} {self.say('school:second-course')}".strip()
        if others:
            return self.say("school:second")
        return self.say(f"school:{course.school_id}", "school")

    def _school_name(self, school: str) -> str:
        known = self.character.rules.schools.get(school)
        return self.say(f"name:{school}") or (known.name if known else school)

    def tour(self) -> str:
        tours = [term for _, term in self.character.having(Tour) if self.character.build.training.cadre_tour]
        if not tours or tours[0].regiment == self.character.posting.regiment:
            return ""
        self.learn(cadre=tours[0].regiment)
        return self.say("tour")

    def kensai_kami(self) -> str:
        return self.say("kensai-kami") if self.character.kensai_kami else ""

    def service(self) -> str:
        character = self.character
        where = "posted" if character.posting.regiment else "unposted"
        if not character.months:
            if character.build.service.pledged and character.posting.regiment == character.build.service.regiment:
                return self.say("new:pledged")
            return self.say(f"new:{where}") if "trade" in self.facts or where == "posted" else ""
        tours = [event.entry for event in character.history if isinstance(event.entry, log.YearsOfService)]
        duties = list(dict.fromkeys(tour.note for tour in tours if tour.note in self.lore.duties))[-_MOST_DUTIES:]
        self.learn(years=wording.span(character.months), duties=listed(duties, "and"), duty="".join(duties[-1:]))
        if officer_grade(character) and not character.build.role:
            self.learn(rank=character.rank, a_rank=wording.with_article(character.rank))
            return self.say(f"officer:{where}")
        return self.say(f"served:{where}")

    def bloodname(self) -> str:
        character = self.character
        surname = character.build.name.partition(" ")[2]
        return self.say("bloodname") if character.is_clan and surname in self.lore.bloodnames else ""

    def advantages(self) -> list[HeldAdvantage]:
        """Those that the character chose and still has the good of, the dearest first."""
        spent = {term.advantage for _, term in self.character.having(NeedsAdvantage) if term.used_up}
        chosen = {held.name: held for held in self.character.advantages if not held.granted_by}
        return sorted((held for name, held in chosen.items() if name not in spent), key=lambda held: -held.cost)

    def advantage(self, held: HeldAdvantage) -> str:
        subject = held.detail
        if held.rule.detail == "skill":
            family, _, interest = held.detail.partition(": ")
            family = family.partition("/")[0]
            subject = interest or self.say(f"skill:{family}") or family.lower()
        elif held.rule.level_names:
            subject = str(held).partition("(")[2].rstrip(")")
        self.facts.pop("subject", None)
        self.learn(subject=subject)
        return self.say(f"advantage:{held.name}:{subject}", f"advantage:{held.name}")
