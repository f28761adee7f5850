import { post } from '../api.js';
import { ask, toast } from '../dialog.js';
import { t } from '../i18n.js';
import { inGroup } from '../parts/group.js';

export function eraseHistoryAction({ type, group, id }) {
  const subject = inGroup(id, group);
  const onclick = () => ask({
    title: t('erase.title'),
    subject,
    text: t('erase.hint'),
    confirm: t('erase.action'),
    danger: true,
    action: async () => {
      await post('tasks/erase-history', { type, group, id });
      toast('good', t('erase.done'), subject);
    },
  });
  return { label: t('erase.action'), kind: 'quiet', onclick };
}
