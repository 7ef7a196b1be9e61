"""Language-independent process confinement.

``ForkServer`` runs untrusted programs, one confined fork each. ``Service`` is a confined, long-lived process for
trusted code that reads untrusted text. Import them from their modules: workers also import this package, so it
re-exports nothing.
"""
