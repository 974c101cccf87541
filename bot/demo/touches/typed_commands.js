// Discord runs a command that is typed or pasted in full. SimCord would post it as chat.
import { validateOptionInput } from "./commands.js";

{
  class Mistake extends Error {}

  const notice = Object.assign(document.createElement("p"), {
    id: "typed-command-error", className: "command-error", role: "alert",
  });
  ui.composerForm.prepend(notice);

  const same = (a, b) => String(a).toLowerCase() === String(b).toLowerCase();

  const choicesFor = (option) => {
    if (option.type === "boolean") {
      return [{ name: "True", value: true }, { name: "False", value: false }];
    }
    if (option.type === "user") {
      return [...ui.viewer.options].map(({ text, value }) => ({ name: text, value }));
    }
    return option.choices;
  };

  const wanted = ({ type, minValue, maxValue, maxLength }) => {
    if (type === "string") return `at most ${maxLength} characters`;
    const [least, most] = [minValue, maxValue].map((limit) => limit?.toLocaleString("en"));
    return `a whole number${least ? ` from ${least}` : ""}${most ? ` up to ${most}` : ""}`;
  };

  const valueOf = (option, text) => {
    const choices = choicesFor(option);
    if (!choices.length) {
      if (!validateOptionInput(option, text).code) return text;
      throw new Mistake(`${option.name} takes ${wanted(option)}.`);
    }
    const bare = text.replace(/^@/, "");
    const choice = choices.find(({ name, value }) => same(name, bare) || same(value, bare));
    if (choice) return choice.value;
    throw new Mistake(`${option.name} takes ${choices.map(({ name }) => name).join(" or ")}.`);
  };

  // Only an option's own name ends a value, which may have spaces and colons: `blackjack_pays:6:5`.
  const optionsOf = (command, text) => {
    const names = command.options.map(({ name }) => name);
    const [stray, ...parts] = names.length
      ? text.split(new RegExp(`\\s(${names.join("|")}):`, "i")) : [text];
    if (stray.trim()) {
      const known = names.map((name) => `${name}:`).join(" ") || "no options";
      throw new Mistake(`/${command.invocation} takes ${known}`);
    }
    const values = {};
    for (const option of command.options) {
      const at = parts.findLastIndex((part, n) => n % 2 === 0 && same(part, option.name));
      const typed = at < 0 ? "" : parts[at + 1].trim();
      if (typed) values[option.name] = valueOf(option, typed);
      else if (option.required) throw new Mistake(`/${command.invocation} needs ${option.name}:`);
    }
    return values;
  };

  const actionFor = (text, commands) => {
    const command = commands.find(({ invocation }) =>
      `${text.toLowerCase()} `.startsWith(`/${invocation} `));
    if (!command) throw new Mistake("You have no such command. Type / to see yours.");
    return {
      command_id: command.commandId,
      path: command.path,
      schema_fingerprint: command.schemaFingerprint,
      options: optionsOf(command, text.slice(`/${command.invocation}`.length)),
    };
  };

  const typed = () => ui.composer.value.trim().replace(/\s+/g, " ");
  const isCommand = () =>
    ui.composer.isConnected && !composer.report().editTargetId && typed().startsWith("/");

  const run = async (event) => {
    event.preventDefault();
    event.stopPropagation();
    const { entries } = await request("/api/commands");
    if (!isCommand() || actions.admissionBlocked()) return;
    try {
      dispatch("run_command", actionFor(typed(), entries));
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      // The list of commands would cover the notice.
      ui.composer.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" }));
      notice.textContent = error.message;
      return;
    }
    ui.composer.value = "";
    ui.composer.dispatchEvent(new Event("input"));
  };

  ui.composer.addEventListener("input", () => { notice.textContent = ""; });
  document.addEventListener("submit", (event) => {
    if (event.target === ui.composerForm && isCommand()) run(event);
  }, { capture: true });

  // Enter completes half a name from the list, and runs a whole one.
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.target !== ui.composer || !isCommand()) return;
    const listed = document.querySelector(".command-entry.is-active strong");
    if (listed && same(listed.textContent, typed())) run(event);
  }, { capture: true });
}
