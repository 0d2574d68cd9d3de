// The rolls and choices that a rule asks of him, one at a time.

import { optionGroup, panel } from "./controls.js";
import { diceEntry, Throw } from "./dice.js";
import { button, h } from "./draw.js";
import { line } from "./table.js";
import { say } from "./words.js";

const throws = new Map();
let shownId = null;

export function questionPanel(page, phone) {
  const { questions, story } = page;
  for (const id of throws.keys()) {
    if (!questions.some((each) => each.id === id)) throws.delete(id);
  }
  const question = questions.find((each) => each.id === shownId) ?? questions[0];
  // One that comes later must not take the place of the one that he is answering.
  shownId = question.id;
  const { body, foot } = question.dice ? roll(question, phone) : choice(question, phone);
  return panel({
    key: question.id,
    title: question.label,
    calls: true,
    body: [
      questions.length > 1 && others(questions, phone),
      question.about && h("h3.about", {}, question.about),
      story.length > 0 && h("ul.story", {}, story.map(line)),
      body,
    ],
    foot,
  });
}

function others(questions, phone) {
  const options = questions.map(({ id, label }) => ({ value: id, label }));
  return optionGroup(say("questions", { count: questions.length }), options, [shownId], (id) => {
    shownId = id;
    phone.redraw();
  });
}

function choice({ id, options }, phone) {
  const answer = ({ value, label }) =>
    button(
      "option",
      { key: value, onclick: () => phone.send({ do: "answer", id, option: value }) },
      label,
    );
  return { body: h("div.list", {}, options.map(answer)) };
}

function roll(question, phone) {
  const { id } = question;
  if (!throws.has(id)) throws.set(id, new Throw(question, phone));
  const thrown = throws.get(id);
  const aside = ({ label, options, picked }, number) =>
    optionGroup(label, options, [picked], (option) =>
      phone.send({ do: "aside", id, number, option }),
    );
  return {
    body: [question.asides.map(aside), diceEntry(thrown)],
    foot: [
      button("plain", { onclick: () => phone.send({ do: "answer", id }) }, say("app_rolls")),
      button(
        "primary",
        { disabled: !thrown.complete, onclick: () => thrown.inTurn(() => thrown.send()) },
        say("send"),
      ),
    ],
  };
}
