"""What C.O.P.S. tells the players."""

from escarmouche.core.table.public import ACTOR, BOTH, WHO, Declaring, Line, PublicRules

from .status import DECLARATION

_CONTESTS = (
    "contest_both",
    "contest_defender",
    "contest_assailant",
    "contest_nobody",
    "contest_even",
)
_LINES = {
    **dict.fromkeys((*_CONTESTS, "shoots", "stabilise", "holds", "cuff"), Line(BOTH)),
    **dict.fromkeys(("shock_out", "dead", "free"), Line(WHO)),
    **dict.fromkeys(("shock_holds", "shock_stunned"), Line(WHO, "who")),
    "declare": Line(ACTOR, "actor", ("attitude", "phase")),
    "engage": Line(("names", "target")),
    "disengage": Line(ACTOR),
    "hit": Line((*BOTH, "zone"), "target", ("count",), "public.hit_zone", affected="target"),
    "bleeds": Line(WHO, affected="who"),
    "reload": Line(ACTOR, "actor", ("weapon",), "public.reloads"),
    "ready": Line(ACTOR, "actor", ("weapon",), "public.changes_weapon"),
    "check": Line(ACTOR, "actor", ("count",), "public.acts"),
}
_OFFERS = {
    **dict.fromkeys(("reload", "ready"), ("weapon",)),
    **dict.fromkeys(("cuff", "stabilise"), ("target",)),
    "declare": ("attitude", "phase"),
    "shoot": ("weapon", "target", "burst"),
    "close_in": ("targets", "subdue"),
    "disengage": (),
    "check": ("text",),
}
_REFUSALS = "phase", "slowed", "engaged", "not_engaged", "rate", "no_burst", "empty", "ammo"

PUBLIC = PublicRules(
    lines={f"cops.log.{name}": line for name, line in _LINES.items()},
    offers={f"cops.offer.{name}": fields for name, fields in _OFFERS.items()},
    refusals=tuple(f"cops.refused.{name}" for name in _REFUSALS),
    declaring=Declaring(DECLARATION, "declare_all", reorders=True),
)
