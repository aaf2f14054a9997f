# cython: auto_pickle=False
"""Bindings for the router's tokenizer and matcher."""

from cpython.exc cimport PyErr_CheckSignals, PyErr_Clear
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.stdint cimport uint8_t, uint16_t

cimport vfr
cimport vfr_route as c

cdef extern from "Python.h":
    # Declared without `except`: a failure is cleared, and the text encoded the slow way.
    const char *cached_utf8 "PyUnicode_AsUTF8AndSize" (object, Py_ssize_t *)

MAX_CLASSES = c.VFR_MAX_CLASSES
MAX_CUT = c.VFR_MAX_CUT
MAX_STATES = c.VFR_MAX_STATES
MAX_WORD_BYTES = c.VFR_MAX_WORD_BYTES
MAX_SUFFIX_BYTES = c.VFR_MAX_SUFFIX_BYTES
NO_CLASS = c.VFR_NO_CLASS
KEEP_ALL = c.VFR_KEEP_ALL
KEEP_ONE_OF_A_RUN = c.VFR_KEEP_ONE_OF_A_RUN

cdef enum:
    CHUNK = 1024  # texts for each release of the GIL


cdef inline object utf8(text, const char **start, size_t *length):
    """Returns the object that owns the bytes. Lone surrogates pass, and are read as symbols."""
    cdef Py_ssize_t size = 0
    if not isinstance(text, str):
        raise TypeError(f"a text to route must be a str, not {type(text).__name__}")
    start[0] = cached_utf8(text, &size)
    if start[0]:
        length[0] = size
        return text
    PyErr_Clear()
    cdef bytes encoded = str.encode(text, "utf-8", "surrogatepass")
    start[0] = encoded
    length[0] = len(encoded)
    return encoded


cdef class Matcher:
    cdef c.vfr_router *router
    cdef tuple labels

    def __init__(self, list classes, bytes shapes, size_t cut, list dfas, tuple labels):
        cdef c.vfr_class[c.VFR_MAX_CLASSES] described
        cdef c.vfr_dfa[c.VFR_MAX_DFAS] tables
        cdef const uint16_t[::1] table
        cdef bytes words, suffixes, accepting
        if self.router:
            raise TypeError("a matcher cannot be changed")
        if len(classes) > c.VFR_MAX_CLASSES or len(shapes) != c.VFR_SHAPE_COUNT:
            raise ValueError("the alphabet is ill-formed")
        if len(dfas) > c.VFR_MAX_DFAS or len(labels) != len(dfas) + 1:
            raise ValueError("there must be a label for each DFA, and one for the default")
        for i, (words, suffixes, keep) in enumerate(classes):
            described[i].words = words
            described[i].suffixes = suffixes
            described[i].keep = keep
        for i, (table, accepting) in enumerate(dfas):
            if table.shape[0] != len(accepting) * len(classes):
                raise ValueError("a DFA does not match the alphabet")
            tables[i].table = &table[0]
            tables[i].accepting = accepting
            tables[i].state_count = len(accepting)
        cdef c.vfr_alphabet alphabet = c.vfr_alphabet(&described[0], len(classes), shapes, cut)
        self.labels = labels
        cdef vfr.vfr_status status = c.vfr_router_new(&alphabet, tables, len(dfas), &self.router)
        if status == vfr.VFR_NO_MEMORY:
            raise MemoryError()
        if status != vfr.VFR_OK:
            raise ValueError("the C library was given ill-formed arguments")

    def __dealloc__(self):
        c.vfr_router_free(self.router)

    cdef inline c.vfr_router *ready(self) except NULL:
        if not self.router:
            raise TypeError("the matcher was never initialised")
        return self.router

    def route(self, text, /):
        """The category of the first DFA that accepts the text, or else the default."""
        cdef const char *start
        cdef size_t length
        owner = utf8(text, &start, &length)
        cdef size_t choice = c.vfr_route(self.ready(), start, length)
        return self.labels[choice]

    def route_many(self, texts, /):
        """The category of each text. Other threads run meanwhile."""
        if isinstance(texts, str):
            raise TypeError("route_many takes several texts; route takes one")
        cdef c.vfr_router *router = self.ready()
        cdef const char *starts[CHUNK]
        cdef size_t[CHUNK] lengths
        cdef uint8_t[CHUNK] choices
        cdef list owners = list(texts)  # Our own, so that no other thread can free a text.
        cdef Py_ssize_t first = 0, count, i
        while first < len(owners):
            count = min(len(owners) - first, <Py_ssize_t>CHUNK)
            for i in range(count):
                owners[first + i] = utf8(owners[first + i], &starts[i], &lengths[i])
            with nogil:
                c.vfr_route_many(router, starts, lengths, count, choices)
            for i in range(count):
                owners[first + i] = self.labels[choices[i]]
            first += count
            PyErr_CheckSignals()
        return owners

    def _classes(self, text):
        cdef uint8_t[c.VFR_MAX_CUT] classes
        cdef const char *start
        cdef size_t length
        owner = utf8(text, &start, &length)
        cdef size_t count = c.vfr_route_classes(self.ready(), start, length, classes)
        return tuple(classes[:count])

    def _tokens(self, text):
        cdef const char *start
        cdef size_t length, i
        owner = utf8(text, &start, &length)
        cdef size_t count = c.vfr_route_tokens(self.ready(), start, length, NULL, 0)
        cdef c.vfr_token *tokens = <c.vfr_token *>PyMem_Calloc(count, sizeof(c.vfr_token))
        if not tokens:
            raise MemoryError()
        try:
            c.vfr_route_tokens(self.router, start, length, tokens, count)
            return [
                (
                    start[tokens[i].start : tokens[i].end].decode("utf-8", "surrogatepass"),
                    tokens[i].shape,
                    tokens[i].token_class,
                    tokens[i].kept != 0,
                )
                for i in range(count)
            ]
        finally:
            PyMem_Free(tokens)
