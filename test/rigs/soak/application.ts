// An application that books an order for each request that it gets, and so is the judge of what was sent.
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

export const FORMS = ['post', 'slow post', 'framed post', 'request', 'confirmed post', 'alerted post'] as const;
export type Form = (typeof FORMS)[number];
export type Mischief = 'reload' | 'alert';

export const CONFIRMATION = 'Book it?';
const SLOW_MS = 400;

function formOf(ticket: string, form: Form) {
  // The cookie tells of a submit that the page itself broke off by reloading, and adds no request.
  const press = `document.cookie='pressed=${ticket};path=/';`;
  const request = `var x=new XMLHttpRequest();x.open('POST',this.action,true);x.onreadystatechange=function(){if(x.readyState==4)document.getElementById('said').innerHTML='Booked'};x.send('');return false`;
  const onSubmit =
    form === 'confirmed post'
      ? `if(!confirm('${CONFIRMATION}'))return false;${press}`
      : press + (form === 'request' ? request : '');
  // The picture's answer is held back until it is time for mischief. Its width says which.
  const listen = `var i=new Image();i.onload=function(){i.width==1?location.reload():alert('New mail')};i.src='/mischief/${ticket}'`;
  return `<body onload="setTimeout(function(){${listen}},0)"><form method=post action="/book/${ticket}" onsubmit="${onSubmit}">
    Customer <input name=customer value=Acme> <input type=submit value=Book></form><p id=said></p>`;
}

export async function startApplication(mode: number) {
  const forms = new Map<string, Form>();
  const booked = new Map<string, number>();
  const pressed = new Set<string>();
  const listening = new Map<string, ServerResponse>();
  const head = `${mode > 5 ? '<!DOCTYPE html>' : ''}<meta http-equiv="X-UA-Compatible" content="IE=${mode}">`;

  const server = createServer((request, response) => {
    const [, route, ticket = ''] = request.resume().url!.split('/');
    const form = forms.get(ticket)!;
    const cookie = /pressed=(\w+)/.exec(request.headers.cookie ?? '');
    if (cookie) pressed.add(cookie[1]);
    response.setHeader('Cache-Control', 'no-store');
    const page = (markup: string) => response.setHeader('Content-Type', 'text/html').end(head + markup);
    if (route === 'mischief') return void listening.set(ticket, response);
    if (route === 'order' && form === 'framed post')
      return page(`<frameset><frame name=main src="/form/${ticket}"></frameset>`);
    if (route === 'order' || route === 'form') return page(formOf(ticket, form));
    if (route === 'done') return page(`Booked${form === 'alerted post' ? '<script>alert("Saved")</script>' : ''}`);
    if (route !== 'book') return page('Welcome');
    booked.set(ticket, (booked.get(ticket) ?? 0) + 1);
    setTimeout(
      () => response.writeHead(303, { Location: `/done/${ticket}` }).end(),
      form === 'slow post' ? SLOW_MS : 0,
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    home: `${origin}/home`,
    order(form: Form) {
      const ticket = `t${forms.size + 1}`;
      forms.set(ticket, form);
      return { ticket, url: `${origin}/order/${ticket}` };
    },
    /** Makes the order's page reload or alert by itself, now. With none, it only ends the page's request. */
    provoke(ticket: string, mischief?: Mischief) {
      const picture = `<svg xmlns="http://www.w3.org/2000/svg" width="${mischief === 'reload' ? 1 : 2}" height="1"/>`;
      listening
        .get(ticket)
        ?.setHeader('Content-Type', 'image/svg+xml')
        .end(mischief && picture);
      listening.delete(ticket);
    },
    booked: (ticket: string) => booked.get(ticket) ?? 0,
    wasPressed: (ticket: string) => pressed.has(ticket),
    close: () => server.close().closeAllConnections(),
  };
}

export type Application = Awaited<ReturnType<typeof startApplication>>;
