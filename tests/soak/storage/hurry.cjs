// Makes the ten minutes before the daily copy pass at once.
const { setTimeout: wait } = globalThis;
globalThis.setTimeout = (action, ms, ...rest) => wait(action, ms === 600_000 ? 0 : ms, ...rest);
