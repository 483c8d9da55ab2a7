export { get, list, save } from './store';
