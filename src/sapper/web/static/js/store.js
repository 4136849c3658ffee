// What the browser keeps: each tab's own state, and the settings that all tabs share.

const VERSION = 1;

export function read(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key));
  } catch {
    return null;
  }
}

/** Returns whether it was written. Storage may be full, or forbidden. */
export function write(storage, key, value) {
  try {
    window[storage].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

function shelf(storage) {
  return {
    get(name) {
      const held = read(storage, `sapper.${name}`);
      return held?.version === VERSION ? held.value : null;
    },
    set: (name, value) => write(storage, `sapper.${name}`, { version: VERSION, value }),
  };
}

export const tab = shelf("sessionStorage");
export const settings = shelf("localStorage");
