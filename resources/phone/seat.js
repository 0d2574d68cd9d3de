// The panels for when nothing is asked: picking a character, leaving him, and waiting.

import { hint, panel } from "./controls.js";
import { button, h } from "./draw.js";
import { say } from "./words.js";

export function pickPanel({ seated, characters, order }, phone, freed) {
  if (!order && characters.length === 0) {
    const [title, text] = seated
      ? ["no_fight", "seat_kept"]
      : ["no_character", "no_character_hint"];
    return panel({ key: title, title: say(title), body: hint(say(text)) });
  }
  const item = ({ name, taken }) =>
    button(
      "option.character",
      { key: name, disabled: taken, onclick: () => phone.move({ do: "sit", name }) },
      h("span.name.party", {}, name),
      taken && h("small", {}, say("taken")),
    );
  return panel({
    key: `pick ${seated}`,
    title: say(seated ? "absent" : "pick"),
    body: [
      seated && hint(say("absent_hint")),
      freed && hint(say("freed")),
      characters.some((each) => each.taken) && !seated && hint(say("taken_hint")),
      h("div.list", {}, characters.map(item)),
    ],
  });
}

export function leavePanel(card, phone, stay) {
  return panel({
    key: "leave",
    title: say("change"),
    body: hint(say("leave_hint", { name: card.name })),
    foot: [
      button("plain", { onclick: stay }, say("stay")),
      button("primary", { onclick: () => phone.move({ do: "leave" }) }, say("leave")),
    ],
  });
}

export function waitingPanel({ order, card, over }) {
  const acting = order.filter((who) => who.acting).map((who) => who.name);
  const isNext = order.some((who) => who.next && who.handle === card.handle);
  let title = acting.length > 0 ? say("now", { names: acting.join(", ") }) : say("waiting");
  if (over) title = say("over");
  return panel({ key: "waiting", title, beside: isNext && h("span.turn", {}, say("you_next")) });
}

export function renewedPanel() {
  return panel({ key: "renewed", title: say("renewed"), body: hint(say("renewed_hint")) });
}
