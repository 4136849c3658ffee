// What a link may say after its code: how to analyse a position or that it is a puzzle, or a game's rule of `guessing`.

export function linkEnding({ trust, guessing, edgesUnstated, density, isPuzzle }) {
  const parts = [
    isPuzzle && "&as=puzzle",
    trust && "&flags=mines",
    edgesUnstated && "&edges=unstated",
    density && `&density=${density}`,
    guessing && guessing !== "luck" && `&guessing=${guessing}`,
  ];
  return parts.filter(Boolean).join("");
}

/** Takes a link, or any other text, which has none. */
export const optionsIn = (text) => ({
  isPuzzle: /#sapper=\S+&as=puzzle/.test(text),
  trust: /#sapper=\S+&flags=mines/.test(text),
  density: Number(text.match(/#sapper=\S+&density=(0\.\d+)/)?.[1]) || null,
  guessing: text.match(/#sapper=\S+&guessing=(\w+)/)?.[1],
});
