format: 1
title: Every key of format 1
status: unconfirmed
provider: tcp
version: 2.6.0
with-fixes: [tcp-saved-msg-lost]
without-fixes: []
memory: asan
seeds: 20
settings: {segment-size: 16KiB}
peers:
  remote:
    steps:
      - send: {to: "receiver[*].ep", size: 128, count: 2, tag: 7}
      - signal: sent
  bystander: {steps: []}
setup:
  - domain: {name: dom, threading: safe, progress: manual, resource-management: true, source-addresses: false}
  - mutex: {name: guard}
threads:
  receiver:
    copies: 2
    steps:
      - cq: {name: tx, domain: dom}
      - cq: {name: rx, domain: dom, wait-object: true}
      - av: {name: av, domain: dom}
      - endpoint: {name: ep, domain: dom, tx-cq: tx, rx-cq: rx, av: av, type: rdm, enable: false}
      - enable: {endpoint: ep}
      - insert-address: {av: av, peer: remote}
      - buffer: {name: inbox, size: 1 KiB}
      - mr: {name: region, domain: dom, buffer: inbox}
      - receive: {name: tagged, endpoint: ep, from: remote, tag: 7, size: 128, count: 2, buffer: inbox}
      - multi-receive: {name: many, endpoint: ep, size: 4k, min-free: 64}
      - poll: {cq: [rx, tx], until: [tagged, sent], batch: 4, mutex: guard}
      - cancel: {operation: many}
      - wait: {for: many, poll: true, result: [ok, ECANCELED]}
      - cq-signal: {cq: rx}
      - poll: {cq: rx, blocking: true, timeout: 1ms}
      - close: {object: av, result: EBUSY}
      - close: {object: ep, retry: true}
      - close: region
      - free: {memory: inbox}
  connector:
    - domain: own
    - cq: {name: cq, domain: own}
    - eq: {name: eq}
    - endpoint: {name: ep, domain: own, cq: cq, eq: eq, type: msg}
    - connect: {endpoint: ep, to: remote, wait: true, result: ok}
    - repeat:
        times: 2
        until-error: ep
        steps:
          - one-of:
              - send: {endpoint: ep, vectored: true}
              - [{read: {endpoint: ep}}, {sleep: {time: 500us}}]
          - maybe: {poll: {cq: cq, eq: eq}}
    - wait: ep
    - if-error: {endpoint: ep, steps: [{signal: {name: failed}}]}
    - lock: {mutex: guard, steps: [{shutdown: {endpoint: ep, result: any}}]}
teardown:
  - av: {name: spare, domain: dom}
  - insert-address: {av: spare, peer: bystander}
  - remove-address: {av: spare, peer: bystander}
  - peer-dies: bystander
faults:
  - peer-restarts: bystander
  - receiver-not-ready: 2
expect:
  - {kind: hang, stack: [fi_cq_read], message: polls in vain, unless-fixed: [tcp-saved-msg-lost]}
  - {exit: killed by SIGSEGV, unless-fixed: 54cfb85f4}
