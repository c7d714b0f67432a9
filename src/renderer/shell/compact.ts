import { useLocation } from 'react-router-dom';
import { isCompact } from './compact-choice.ts';

export const useCompact = (): boolean => isCompact(useLocation().search);
