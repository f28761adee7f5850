import { post } from '../api.js';
import { ask, toast } from '../dialog.js';
import { t } from '../i18n.js';

export function cancelBatchAction({ id, state, orElse }) {
  const onclick = () => ask({
    title: t('batch.cancelTitle'),
    subject: id,
    text: [t('batch.cancelHint'), orElse && [' ', t('batch.cancelRunsOrElse')]],
    confirm: t('batch.cancel'),
    danger: true,
    action: async () => {
      await post('batches/cancel', { id });
      toast('good', t('batch.cancelled'), id);
    },
  });
  return ['open', 'running'].includes(state) && { symbol: 'cancel', label: t('batch.cancel'), kind: 'danger', onclick };
}
