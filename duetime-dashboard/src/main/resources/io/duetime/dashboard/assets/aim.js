// Keeps a click on what the person aimed at, although the page refreshes all the time.

const AIM_MILLIS = 2000;
const MIN_BUSY_MILLIS = 1000;
const CONTROLS = 'button, input';

let aimed = { rows: null, at: 0, byMouse: false };

for (const type of ['pointermove', 'pointerdown']) {
  addEventListener(type, ({ target, pointerType }) => {
    aimed = { rows: target.closest?.('tbody'), at: performance.now(), byMouse: pointerType === 'mouse' };
  });
}

/** Tells whether a pointer has just moved or tapped in rows that have controls, or a mouse rests on those controls. */
export function isAimedAt(rows) {
  if (rows !== aimed.rows || !rows.querySelector(CONTROLS)) return false;
  return performance.now() - aimed.at < AIM_MILLIS || (aimed.byMouse && rows.querySelector(':is(td.end, .pick):hover') != null);
}

/**
 * Makes a button busy while the promise of its action is pending, and for a second at least. So the second click of a
 * double click does not meet the Resume that has taken the place of Pause.
 */
export const onceAtATime = (action) => async ({ currentTarget: control }) => {
  if (control.ariaBusy) return;
  const result = action();
  if (!(result instanceof Promise)) return;
  control.ariaBusy = 'true';
  await Promise.allSettled([result, new Promise((resolve) => setTimeout(resolve, MIN_BUSY_MILLIS))]);
  control.ariaBusy = null;
};
