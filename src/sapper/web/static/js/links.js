// What a link may say after its code: to `trust` a position's flags, or a game's rule of `guessing`.

export function linkEnding({ trust, guessing }) {
  if (trust) return "&flags=mines";
  return guessing && guessing !== "luck" ? `&guessing=${guessing}` : "";
}

/** Takes a link, or any other text, which has none. */
export const optionsIn = (text) => ({
  trust: /#sapper=\S+&flags=mines/.test(text),
  guessing: text.match(/#sapper=\S+&guessing=(\w+)/)?.[1],
});
