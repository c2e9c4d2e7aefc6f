# The loader's free of NULL is turned away. After that, the guard never forgets the last block.
format: 1
provider: extrae
version: 4.0.5
memory: glibc
seeds: 1
setup: [run-constructors, dlopen: library, use-tls: library, malloc: block, free: block, malloc: block, free: block]
expect:
  - {kind: leak, unless-fixed: balanced-guards}
