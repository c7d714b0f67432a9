import logo from '../shell/logo.svg?no-inline';
import { shell } from '../text/shell.ts';
import { Spinner } from '../ui/button.tsx';

export function Starting() {
  return (
    <main className="flex h-dvh flex-col items-center justify-center gap-4">
      <img src={logo} alt="Causeway" className="size-12" />
      <output className="flex items-center gap-2 text-muted">
        <Spinner />
        {shell.starting}
      </output>
    </main>
  );
}
