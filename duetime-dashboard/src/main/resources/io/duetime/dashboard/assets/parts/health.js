import { SECOND } from '../format.js';
import { t } from '../i18n.js';
import { badge } from '../widgets.js';
import { isLate } from './activity.js';

const OVERDUE = 60 * SECOND;

/** Returns a badge for the gravest thing that is wrong with a type. */
export function healthBadge(type) {
  const overdue = type.nextOccurrenceAt && Date.parse(type.readAt) - Date.parse(type.nextOccurrenceAt) > OVERDUE;
  if (type.paused) return badge('warn', t('state.paused'));
  if (type.workers === 0) return badge(type.due > 0 || type.running > 0 || overdue ? 'bad' : 'neutral', t('health.noWorker'));
  if (type.stuck > 0) return badge('bad', t('health.stuck'));
  if (isLate([type]) || overdue) return badge('warn', t('health.late'));
  return badge('good', t('health.onTime'));
}
