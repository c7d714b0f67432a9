import { Check, ChevronDown, FlaskConical, Globe, RotateCcw, TestTubeDiagonal } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useAppInfo } from '../engine/app-info.ts';
import { setPreferences, usePreferences } from '../engine/preferences.ts';
import { ChainPicker } from '../form/chain-picker.tsx';
import { draftOf } from '../form/draft.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { ChainMark } from '../ui/marks.tsx';
import { MENU_ITEM, MENU_SEPARATOR, Menu } from '../ui/menu.tsx';
import { ErrorNotice } from '../ui/notice.tsx';
import { useSwitchNetwork } from './replace-engine.ts';
import { ResetDialog } from './reset-dialog.tsx';

const BUILT_IN = [
  { name: 'practice', Icon: FlaskConical },
  { name: 'mainnet', Icon: Globe },
  { name: 'testnet', Icon: TestTubeDiagonal },
] as const;

export function NetworkMenu() {
  const { t } = useTranslation();
  const { network, chains } = useAppInfo();
  const { lastChain } = usePreferences();
  const source = chains.find(({ id }) => id === lastChain) ?? chains[0];
  const [picking, setPicking] = useState(false);
  const [resetting, setResetting] = useState(false);
  const switching = useSwitchNetwork();
  const current = BUILT_IN.find(({ name }) => network.builtIn && name === network.name);
  const fromFile = network.practice ? t('shell.practiceProfile', { name: network.name }) : network.name;
  const label = current ? t(`shell.network.${current.name}`) : fromFile;
  const pickSource = (id: string) => {
    if (id === source?.id) return;
    draftOf(network.name).setState({ wishes: { fromChain: id }, exactOn: null, chosen: null });
    void setPreferences({ lastChain: id });
  };
  const trigger = (
    <Button
      look={network.practice ? 'soft' : 'secondary'}
      icon={current?.Icon ?? (network.practice ? FlaskConical : Globe)}
      busy={switching.isPending}
      aria-label={t('shell.currentNetwork', { name: label })}
      className="h-8! min-w-0 gap-1.5! px-2.5! max-sm:[&>svg]:last:hidden"
    >
      <span className="max-w-44 truncate">{label}</span>
      <ChevronDown size={14} aria-hidden />
    </Button>
  );
  return (
    <>
      <Menu trigger={trigger}>
        <DropdownMenu.RadioGroup
          value={current?.name ?? ''}
          onValueChange={(name) => name !== current?.name && switching.mutate({ network: name })}
        >
          {BUILT_IN.map(({ name, Icon }) => (
            <DropdownMenu.RadioItem key={name} value={name} className={MENU_ITEM}>
              <Icon size={16} className="text-muted" aria-hidden />
              <span className="w-56">
                <span className="block font-medium">{t(`shell.network.${name}`)}</span>
                <span className="block text-xs text-muted">{t(`shell.networkHint.${name}`)}</span>
              </span>
              <DropdownMenu.ItemIndicator>
                <Check size={16} className="text-accent-ink" aria-hidden />
              </DropdownMenu.ItemIndicator>
            </DropdownMenu.RadioItem>
          ))}
        </DropdownMenu.RadioGroup>
        <DropdownMenu.Separator className={MENU_SEPARATOR} />
        {source && (
          <DropdownMenu.Item className={MENU_ITEM} onSelect={() => setPicking(true)}>
            <ChainMark chain={source.id} size={16} />
            {t('shell.sourceChain', { chain: source.name })}
          </DropdownMenu.Item>
        )}
        {current?.name === 'practice' && (
          <DropdownMenu.Item className={MENU_ITEM} onSelect={() => setResetting(true)}>
            <RotateCcw size={16} className="text-muted" aria-hidden />
            {t('shell.reset')}
          </DropdownMenu.Item>
        )}
      </Menu>
      {picking && (
        <ChainPicker chain={source?.id} obstacle={() => null} onPick={pickSource} onClose={() => setPicking(false)} />
      )}
      {resetting && <ResetDialog onClose={() => setResetting(false)} />}
      {switching.error && (
        <Dialog title={t('shell.notSwitched')} onClose={switching.reset}>
          <ErrorNotice error={switching.error} />
        </Dialog>
      )}
    </>
  );
}
