import { get } from '../api.js';
import { t } from '../i18n.js';
import { runsTable } from '../parts/runs.js';
import { go } from '../router.js';
import { card, emptyState, heading, typeFilter } from '../widgets.js';

export default ({ type }) => ({
  section: 'runs',
  load: () => get('runs', { type }),
  render: ({ items: runs }, { items: types }) => [
    heading({ title: t('runs.title'), hint: t('runs.hint'), actions: typeFilter(types, type, (name) => go('runs', { type: name })) }),
    card(null, null, runs.length ? runsTable(runs, { withTask: true }) : emptyState('runs', t('empty.runs'), t('emptyHint.runs'))),
  ],
});
