"""Questions of odds, put to icepool with none of our code."""

import icepool


def successes(dice, skill):
    one = icepool.d10.map(
        lambda face: 1 + icepool.Again if face == 10 else int(face >= skill), again_depth=10
    )
    return dice @ one


def three_against_one(reflexes, skill, power, hp):
    """For an unarmoured defender: the chance to be hit, the mean loss, the chance to fall."""
    hit = successes(reflexes + 2, skill) >= successes(reflexes, skill)
    blow = power @ icepool.d6 + icepool.Die([0, 0, 1, 1, 2, 2, 2, 0, 0, 3]) @ icepool.d6
    lost = 3 @ hit.if_else(blow, 0)
    return [float(lost.probability(">", 0)), float(lost.mean()), float(lost.probability(">=", hp))]


def usual_attack(career, defence, modifier, armour):
    """Skeranan: the chance to hit, and the mean severity, of a weapon that takes the high die."""
    severity = (
        icepool.d6.pool(3)
        .expand()
        .map(
            lambda dice: (
                max(0, max(1, max(dice) + modifier) - armour)
                if sum(dice) + career >= defence
                else -1
            ),
            star=False,
        )
    )
    return float(severity.probability(">=", 0)), float(
        severity.map(lambda each: max(0, each)).mean()
    )
