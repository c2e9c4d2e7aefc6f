format: 1
provider: toy
version: 1.0.0
seeds: 200
setup:
  - toy-open: ep
threads:
  closer:
    - toy-close: ep
  poller:
    - toy-read
