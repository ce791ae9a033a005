"""The grid of scenarios/siege-grid.toml in icepool, as a peer for `warodds run --exact`.

Optional: `pip install icepool`, then run this file. It prints cell, metric and probability.

Fractions are exact, except that a dragon's die stops exploding after 14 sixes (an error below
1e-11). Side 0 is the attacker and side 1 the defender.
"""

from fractions import Fraction
from functools import cache
from itertools import product
from typing import Any

import icepool
from icepool import Die, Vector, d6

Pair = tuple[int, ...]
Ending = tuple[int, int, int]

SIDES = ("attacker", "defender")
TIERS = ("superficial", "light", "midi", "severe", "traumatic", "mortal")
FATE = (1, 0, 0, -1, 0, 0)
NPCS = 4
WILL, SKILLS = (4, 5), (2, 1)
# Attacker: numbers (capped by the castle) 1, terrain 1, reputation 1, help 2 + 1.
# Defender: castle 3, home 2, help 1.  Choice of field and the links come on top.
BONUS = (6, 6)
CAP = 17  # beats any defence (16 dice at most) and spares every NPC, so more changes nothing

black = icepool.coin(1, 2)
# +1 is a bonus die, -1 a success lost: the speech (B4, Ob 2) and the stores (B3, Ob 2).
LINKS = [(n @ black - 2).clip(-1, 1) for n in (4, 3)]
grey_open = Die([0, 0, 1, 1, 1, 1 + icepool.Again], again_depth=13, again_end=0)
dragon = Die(
    [Vector((0, 1)), Vector((0, 0))]
    + [Vector((1, 0))] * 3
    + [grey_open.map(lambda s: Vector((1 + s, 0)))]
)  # (successes, wounded)


@cache
def roll(dice: int, link: int, dragons: int) -> Die[Any]:
    """(successes, dragons still fit) of one side."""
    pool = (dice + (link > 0)) @ black
    flight = dragons @ dragon if dragons else Die([Vector((0, 0))])
    return icepool.map(
        lambda s, v: (min(CAP, max(0, s + v[0] - (link < 0))), dragons - v[1]),
        pool,
        flight,
        star=False,
    )


@cache
def tier_of(steadfastness: int, damage: int) -> tuple[int, int]:
    """(tier, successes past Mortal)."""
    low, gap, mortal = steadfastness // 2 + 1, (steadfastness + 1) // 2, steadfastness + 6
    if damage >= mortal:
        return 5, min(damage - mortal, NPCS)
    return sum(damage >= min(mortal - 5 + k, low + k * gap) for k in range(1, 5)), 0


@cache
def deaths(modifier: int, spared: int) -> Die[int]:
    return (NPCS @ (d6 + modifier <= 1) - spared).clip(0, None)


@cache
def clash(strategy: Pair, links: Pair, dragons: int, field: int) -> Die[Any]:
    """One opposed roll: Die of (loser, tier, successes past Mortal, dragons fit for a refight)."""
    steadfastness = [(strategy[i] + WILL[i]) // 2 + SKILLS[i] for i in (0, 1)]
    attack, defence = (
        roll(strategy[i] + BONUS[i] + 2 * (field == i), links[i], (dragons, 0)[i]) for i in (0, 1)
    )
    defence = defence.marginals[0]
    ends: dict[
        Pair, int
    ] = {}  # plain weights: several times faster than icepool.map over every pair of outcomes
    for (a, fit), p in attack.items():
        for d, q in defence.items():
            loser = int(a > d)
            tier, extra = tier_of(steadfastness[loser], max(a, d))
            key = loser, tier, extra, 0 if tier else fit
            ends[key] = ends.get(key, 0) + p * q
    return Die(ends)


@cache
def rallies(strategy: int) -> Die[bool]:
    return strategy @ black >= 1


@cache
def battle(
    strategy: Pair, links: Pair, dragons: int, field: int = 0, refights: Pair = (1, 1)
) -> Die[Any]:
    """Die of (loser, tier, successes past Mortal)."""

    def rally(loser: int, tier: int, extra: int, fit: int) -> Ending | Die[Any]:
        if tier or not refights[loser]:
            return loser, tier, extra
        left = tuple(r - (i == loser) for i, r in enumerate(refights))
        return rallies(strategy[loser]).if_else(
            battle(strategy, links, fit, 1 - loser, left), (loser, tier, extra)
        )

    return clash(strategy, links, dragons, field).map(rally, star=True)


def side_deaths(end: Die[Any], side: int) -> Die[int]:
    def after(loser: int, tier: int, extra: int) -> Die[int]:
        return deaths(FATE[tier], extra) if loser == side else deaths(0, 0)

    return end.map(after, star=True)


def metrics(strategy: Pair, dragons: int) -> list[tuple[str, Fraction]]:
    end: Die[Any] = icepool.map(lambda *links: battle(strategy, links, dragons), *LINKS, star=False)
    rows = [("attacker.win", end.marginals[0].probability(1))]
    for i, side in enumerate(SIDES):
        rows += [
            (f"{side}.tier.{t}", end.marginals[:2].probability((i, k))) for k, t in enumerate(TIERS)
        ]
        dead = side_deaths(end, i)
        rows += [(f"{side}.npc_deaths.{n}", dead.probability(n)) for n in range(NPCS + 1)]
    return rows


print("cell,metric,probability")
for cell, (a, d, dragons) in enumerate(product(range(3, 8), range(3, 8), range(4))):
    for metric, p in metrics((a, d), dragons):
        print(f"{cell},{metric},{float(p)!r}")
