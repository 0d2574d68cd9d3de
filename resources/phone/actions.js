// His turn, or his declaration: pick an action, fill in its fields, send it.

import { hint, optionGroup, panel } from "./controls.js";
import { button, h } from "./draw.js";
import { say } from "./words.js";

// What he has filled in, by offer and field. It outlasts a question that comes in between.
let filled = new Map();
let pickedName = null;
let replacing = false;
// Whether he has asked for the list of actions, on a turn for which he had declared.
let changingPlan = false;
// His last declaration, for the games that keep no list of them.
let declared = null;

/** Start from the list of actions next time. What he typed and did not send is kept. */
export function closeActions() {
  pickedName = null;
  replacing = false;
  changingPlan = false;
  declared = null;
}

export function actionPanel(page, phone) {
  const { actions } = page;
  const { declaring, offers, plans, sent, declined } = actions;
  const only = offers.length === 1 && offers[0];
  const offer = offers.find((each) => each.name === pickedName) ?? only;
  const confirmed = confirmation(page);
  const shared = {
    title: say(declaring ? "declare_title" : "your_turn"),
    beside: budget(actions.budget),
    calls: offers.length > 0 && !sent && !confirmed,
  };
  if ((sent || confirmed) && !replacing) {
    const replace = () => {
      replacing = true;
      phone.redraw();
    };
    return panel({
      ...shared,
      key: "sent",
      body: done(sent || confirmed, say(sent ? "sent" : "declared_wait")),
      foot: button("plain", { onclick: replace }, say("replace")),
    });
  }
  const word = declined && h("p.declined", { role: "status" }, say("declined", { what: declined }));
  if (offer) {
    const { body, foot } = form(page, offer, phone);
    return panel({ ...shared, key: `offer ${offer.name}`, body: [word, body], foot });
  }
  // What he declared is already in the GM's bar: there is nothing to send.
  if (actions.planned && !(changingPlan || replacing || declined)) {
    const change = () => {
      changingPlan = true;
      phone.redraw();
    };
    return panel({
      ...shared,
      key: "planned",
      body: [planList(actions, phone), hint(say("planned"))],
      foot: offers.length > 0 && button("plain", { onclick: change }, say("change_plan")),
    });
  }
  return panel({
    ...shared,
    key: `offers ${declaring}`,
    body: [
      word,
      plans.length > 0 && planList(actions, phone),
      offers.length > 0
        ? offerList(offers, phone)
        : hint(say(declaring ? "declared_wait" : "spent")),
    ],
  });
}

/** Word his last declaration, for as long as the window's values are the ones that he sent. */
function confirmation({ actions, round }) {
  if (!actions.declaring || actions.budget || declared?.round !== round) return "";
  const fields = actions.offers.find((each) => each.name === declared.name)?.fields ?? [];
  const holds = fields.every((field) => field.default === declared.values[field.name]);
  const word = (field) => field.options.find((each) => each.value === field.default)?.label;
  return holds
    ? fields.map((field) => say("pair", { label: field.label, value: word(field) })).join(" · ")
    : "";
}

function budget(amounts) {
  if (!amounts) return false;
  const [left, all] = amounts;
  const dots = Array.from({ length: all }, (_, index) => h("i", { class: index < left && "pip" }));
  return h("span.budget", { role: "img", "aria-label": say("budget", { left, all }) }, dots);
}

function done(what, state) {
  return h("div.done", { role: "status" }, h("b", {}, what), hint(state));
}

function planList({ id, plans, declaring }, phone) {
  const takeBack = (text, number) =>
    button(
      "plain",
      {
        "aria-label": say("pair", { label: say("take_back"), value: text }),
        onclick: () => phone.send({ do: "drop", id, number }),
      },
      say("take_back"),
    );
  const item = (text, number) =>
    h("li", {}, h("span", {}, text), declaring && takeBack(text, number));
  return h(
    "div.field",
    {},
    h("div.label", {}, say("declared")),
    h("ol.plans", {}, plans.map(item)),
  );
}

function pick(name, phone) {
  pickedName = name;
  phone.redraw();
}

function offerList(offers, phone) {
  const item = ({ name, label, left }) =>
    button(
      "option",
      { key: name, onclick: () => pick(name, phone) },
      label,
      left && h("small", {}, left),
    );
  return h("div.offers", {}, offers.map(item));
}

function form(page, offer, phone) {
  const { id, declaring, offers } = page.actions;
  const values = valuesOf(offer);
  const fields = offer.fields.filter((field) => field.name in values);
  const ready = fields.every((field) => field.optional || !lacksPick(field, values[field.name]));
  const send = async () => {
    if (!ready || !(await phone.send({ do: "act", id, name: offer.name, values }))) return;
    closeActions();
    filled = new Map();
    declared = declaring ? { name: offer.name, values, round: page.round } : null;
    phone.redraw();
  };
  const control = (field) => {
    const set = (value) => {
      filled.set(`${offer.name} ${field.name}`, value);
      phone.redraw();
    };
    return h("div", { key: field.name }, fieldControl(field, values[field.name], set, send));
  };
  return {
    body: [
      offers.length > 1 && h("h3", {}, offer.label, offer.left && h("small", {}, offer.left)),
      fields.map(control),
    ],
    foot: [
      offers.length > 1 && button("plain", { onclick: () => pick(null, phone) }, say("back")),
      button(
        "primary",
        { disabled: !ready, onclick: send },
        say(declaring ? "declare" : "send_action"),
      ),
    ],
  };
}

/** Give the value of each field that applies. A pick that is no longer offered is dropped. */
function valuesOf(offer) {
  const values = {};
  for (const field of offer.fields) {
    if (field.when && !field.when[1].includes(values[field.when[0]])) continue;
    const own = filled.get(`${offer.name} ${field.name}`);
    const value = own === undefined ? field.default : own;
    const offered = field.options.map((each) => each.value);
    const obvious = own === undefined && !field.optional && offered.length === 1 ? offered : [];
    if (field.kind === "one") {
      values[field.name] = offered.includes(value) ? value : (obvious[0] ?? null);
    } else if (field.kind === "several") {
      values[field.name] = (value ?? obvious).filter((each) => offered.includes(each));
    } else {
      values[field.name] = field.kind === "flag" ? Boolean(value) : (value ?? "");
    }
  }
  return values;
}

function lacksPick(field, value) {
  return field.kind === "several" ? value.length === 0 : value === null;
}

function fieldControl(field, value, set, send) {
  const { kind, label, options } = field;
  if (kind === "flag") {
    return button("chip.flag", { "aria-pressed": value, onclick: () => set(!value) }, label);
  }
  if (kind === "text") return textField(field, value, set, send);
  if (options.length === 0) return hint(say("pair", { label, value: say("no_option") }));
  if (kind === "one") {
    return optionGroup(label, options, [value], (each) =>
      set(field.optional && each === value ? null : each),
    );
  }
  const toggled = (each) =>
    value.includes(each) ? value.filter((other) => other !== each) : [...value, each];
  return optionGroup(label, options, value, (each) => set(toggled(each)));
}

function textField({ label, options }, value, set, send) {
  const input = h("input", {
    value,
    type: "text",
    autocomplete: "off",
    enterkeyhint: "send",
    oninput: (event) => set(event.target.value),
    onkeydown: (event) => {
      if (event.key === "Enter" && !event.isComposing) send();
    },
  });
  return [
    h("label.field", {}, h("span.label", {}, label), input),
    options.length > 0 && optionGroup(say("suggestions"), options, [value], set),
  ];
}
