let changes = 0;
addEventListener('refresh', () => changes++);

/**
 * Makes a costly load repeat less often than the page refreshes. After an action it loads at once.
 * pauseAfter(result) gives the milliseconds for which a result is good.
 */
export function rarely(load, pauseAfter) {
  let last;
  return async (...values) => {
    if (last?.changes === changes && Date.now() < last.goodUntil) return last.result;
    const changesBefore = changes;
    const result = await load(...values);
    last = { result, changes: changesBefore, goodUntil: Date.now() + pauseAfter(result) };
    return result;
  };
}
