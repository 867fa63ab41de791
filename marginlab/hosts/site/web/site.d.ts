/** What the build puts above service-worker.js: the folder of assets, its files, and the pages' folders. */
declare const SITE: { assets: string; files: string[]; pages: string[] };

// The little of Node.js that ../pack.mjs uses. Its own types would change those of the browser.
declare module "node:path";
declare module "node:url";
declare const process: { argv: string[]; exitCode: number };
