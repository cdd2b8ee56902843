"""Oracles and scene makers for the core's tests. They use abut through its public interface alone."""
