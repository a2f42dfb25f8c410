import type { Settings } from '../../common/settings.ts';
import { TIMES } from '../../common/times.ts';

/** IEDriver puts the URL on Edge's command line unquoted, where a space or a quote would start another argument. */
function asOneArgument(url: string): string {
  return url.replace(/[\s"]/g, encodeURIComponent);
}

export function ieCapabilities(settings: Settings, url: string, edgePath: string | undefined): object {
  return {
    browserName: 'internet explorer',
    platformName: 'windows',
    // With the download bar showing, a page never completes, and a driver that waits for it hangs.
    pageLoadStrategy: settings.driverWaitsForPages ? 'eager' : 'none',
    unhandledPromptBehavior: 'ignore',
    'se:ieOptions': {
      'ie.edgechromium': true,
      ...(edgePath && { 'ie.edgepath': edgePath }),
      // Starting on the driver's own page would cross a zone on the first navigation, which loses the window.
      initialBrowserUrl: asOneArgument(url),
      browserAttachTimeout: settings.attachMs,
      // A picker that comes after this time is never answered, and holds the driver until someone closes it.
      ...(settings.worksDesktopDialogs && { 'ie.fileUploadDialogTimeout': TIMES.pickerOpening }),
      ...(settings.ignoreProtectedMode && { ignoreProtectedModeSettings: true }),
      ...(settings.requireWindowFocus && { requireWindowFocus: true }),
    },
  };
}
