# The connection thread takes a "connected" event out of the EQ, and only then takes the endpoint's lock. Before it
# gets it, the application's thread learns that the peer has died and closes the MSG endpoint that the event names.
# The application here tries a send now and then, against a peer that keeps restarting.
format: 1
title: The connection thread handles an event of an endpoint that was closed meanwhile
provider: rxm
version: 1.14.1
seeds: 300
peers: [remote]
setup:
  - domain: {name: dom, progress: auto}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - repeat:
      times: 6
      steps:
        - send: {endpoint: ep, to: remote, result: [ok, EAGAIN]}
        - repeat: {times: 2, steps: [{poll: cq}]}
        - peer-restarts: remote
        - repeat: {times: 2, steps: [{poll: cq}]}
expect:
  - kind: use-after-free
    stack: [rxm_process_connect, rxm_handle_event, rxm_cm_progress]
    unless-fixed: rxm-cm-stale-event
