# When listen fails, xnet_enable_rdm returns with the progress lock held. The application cleans up, and its close
# waits for the lock that its own thread holds. The bug was in prov/net, whose code became tcp in 1.18.0.
format: 1
title: Closing an endpoint whose enable failed blocks for ever
provider: tcp
version: 1.18.0
without-fixes: [tcp-enable-lock-left-held]
seeds: 100
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - close: ep
faults:
  - listen-fails
expect:
  - kind: deadlock
    stack: [ofi_genlock_lock, xnet_rdm_close, fi_close]
    unless-fixed: tcp-enable-lock-left-held
