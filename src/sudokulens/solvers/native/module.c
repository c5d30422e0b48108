/* The Python face of the native core. _native.pyi describes it. */
#define PY_SSIZE_T_CLEAN
#define Py_LIMITED_API 0x030B0000
#include <Python.h>
#include <string.h>

#include "core.h"

#define UNDECIDED (-1)

static Kernel kernels[MAX_KERNELS];
static int kernel_count;

typedef struct {
    PyThreadState *thread;
    PyObject *poll;
} Released;

static bool go_on(void *context) {
    Released *released = context;
    PyEval_RestoreThread(released->thread);
    PyObject *answer = PyErr_CheckSignals() ? NULL : PyObject_CallNoArgs(released->poll);
    bool raised = !answer;
    Py_XDECREF(answer);
    released->thread = PyEval_SaveThread();
    return !raised;
}

/* Takes the interpreter's lock back. False means that an exception is set. */
static bool ended_well(Released *released, Ending ending) {
    PyEval_RestoreThread(released->thread);
    if (ending == OUT_OF_MEMORY) PyErr_NoMemory();
    return ending == ENDED;
}

/* Only the plainest form: 81 digits and dots, perhaps with the end of the line. */
static bool read_line(PyObject *line, uint8_t values[81]) {
    Py_ssize_t length = 0;
    const char *text = PyUnicode_Check(line) ? PyUnicode_AsUTF8AndSize(line, &length) : NULL;
    if (!text) {
        PyErr_Clear();
        return false;
    }
    while (length > 81 && (text[length - 1] == '\n' || text[length - 1] == '\r')) length--;
    if (length != 81) return false;
    uint8_t stray = 0;
    memcpy(values, text, 81);
    for (int cell = 0; cell < 80; cell++) { /* Compilers vectorise 80, but not always 81. */
        values[cell] = values[cell] == '.' ? 0 : (uint8_t)(values[cell] - '0');
        stray |= values[cell] > 9;
    }
    values[80] = values[80] == '.' ? 0 : (uint8_t)(values[80] - '0');
    return !stray && values[80] <= 9;
}

static PyObject *only_solution(const Job *job) {
    if (job->gave_up || job->solutions != 1) return Py_NewRef(Py_None);
    char text[81];
    for (int cell = 0; cell < 80; cell++) text[cell] = (char)('0' + job->values[cell]);
    text[80] = (char)('0' + job->values[80]);
    return PyUnicode_DecodeASCII(text, 81, NULL);
}

static PyObject *results(const Job *jobs, Py_ssize_t count, int64_t limit) {
    PyObject *solutions = PyList_New(count), *counts = PyList_New(count), *both = NULL;
    Py_ssize_t index = 0;
    for (; solutions && counts && index < count; index++) {
        const Job *job = &jobs[index];
        int64_t found = job->solutions >= limit ? limit : job->gave_up ? UNDECIDED : job->solutions;
        PyObject *solution = only_solution(job), *number = PyLong_FromLongLong(found);
        PyList_SetItem(solutions, index, solution);
        PyList_SetItem(counts, index, number);
        if (!solution || !number) break;
    }
    if (solutions && counts && index == count) both = PyTuple_Pack(2, solutions, counts);
    Py_XDECREF(solutions);
    Py_XDECREF(counts);
    return both;
}

static PyObject *count_lines(PyObject *module, PyObject *arguments) {
    PyObject *lines, *poll;
    long long limit, budget;
    int kernel = 0;
    if (!PyArg_ParseTuple(arguments, "O!LLO|i", &PyList_Type, &lines, &limit, &budget, &poll, &kernel))
        return NULL;
    if (limit < 2 || kernel < 0 || kernel >= kernel_count)
        return PyErr_Format(PyExc_ValueError, "The limit is under 2, or there is no such kernel.");
    Py_ssize_t count = PyList_Size(lines);
    Job *jobs = PyMem_Calloc((size_t)count, sizeof *jobs);
    if (!jobs) return PyErr_NoMemory();
    for (Py_ssize_t index = 0; index < count; index++) {
        jobs[index].guesses_left = budget;
        if (!read_line(PyList_GetItem(lines, index), jobs[index].values)) {
            memset(jobs[index].values, 0, 81);
            jobs[index].gave_up = true;
        }
    }
    Released released = {PyEval_SaveThread(), poll};
    Ending ending = kernels[kernel].solve(jobs, (size_t)count, limit, (Watch){go_on, &released});
    PyObject *answer = ended_well(&released, ending) ? results(jobs, count, limit) : NULL;
    PyMem_Free(jobs);
    return answer;
}

static PyObject *misfit(void) {
    return PyErr_Format(PyExc_ValueError, "The tables or the values don't fit the board.");
}

/* False means that an exception is set. */
static bool read_puzzle(PyObject *puzzle, Search *s) {
    const char *houses, *sums, *values;
    Py_ssize_t houses_bytes, sums_bytes, cells;
    if (!PyArg_ParseTuple(puzzle, "iy#y#y#", &s->size, &houses, &houses_bytes, &sums, &sums_bytes,
                          &values, &cells))
        return false;
    s->houses = (const int16_t *)houses; /* A bytes object's content is aligned. */
    s->houses_length = (size_t)houses_bytes / sizeof *s->houses;
    s->sums = (const int16_t *)sums;
    s->sums_length = (size_t)sums_bytes / sizeof *s->sums;
    s->values = (const uint8_t *)values;
    s->cells = cells > MAX_CELLS ? -1 : (int)cells;
    if (is_well_formed(s)) return true;
    misfit();
    return false;
}

static PyObject *search(PyObject *module, PyObject *arguments) {
    Search s;
    PyObject *puzzle, *poll;
    const char *allowed = NULL;
    Py_ssize_t allowed_bytes = 0;
    long long limit, budget;
    if (!PyArg_ParseTuple(arguments, "O!LLO|y#", &PyTuple_Type, &puzzle, &limit, &budget, &poll,
                          &allowed, &allowed_bytes) ||
        !read_puzzle(puzzle, &s))
        return NULL;
    Py_ssize_t cells = s.cells;
    s.allowed = (const uint16_t *)allowed;
    if (allowed && (size_t)allowed_bytes != cells * sizeof *s.allowed) return misfit();
    s.limit = limit;
    s.budget = budget;
    Released released = {PyEval_SaveThread(), poll};
    if (!ended_well(&released, search_any_rules(&s, (Watch){go_on, &released}))) return NULL;
    return Py_BuildValue("(y#y#)LOL", s.solutions[0], s.count > 0 ? cells : 0, s.solutions[1],
                         s.count > 1 ? cells : 0, (long long)s.count,
                         s.finished ? Py_True : Py_False, (long long)s.guesses);
}

static PyObject *basics(PyObject *module, PyObject *arguments) {
    Search s;
    Basics job;
    PyObject *puzzle;
    const char *candidates;
    Py_ssize_t bytes, lengths[4];
    if (!PyArg_ParseTuple(arguments, "O!y#y#y#y#y#", &PyTuple_Type, &puzzle, &candidates, &bytes,
                          &job.rungs, &lengths[0], &job.is_block, &lengths[1], &job.crossings,
                          &lengths[2], &job.areas, &lengths[3]) ||
        !read_puzzle(puzzle, &s))
        return NULL;
    if (bytes != (s.size * s.cells + 7) / 8) return misfit();
    memcpy(job.candidates, candidates, (size_t)bytes);
    job.rungs_length = (size_t)lengths[0];
    job.is_block_length = (size_t)lengths[1];
    job.crossings_length = (size_t)lengths[2];
    job.areas_length = (size_t)lengths[3];
    Ending ending = apply_basics(&s, &job);
    if (ending != ENDED) return ending == REFUSED ? misfit() : PyErr_NoMemory();
    return Py_BuildValue("ky#", (unsigned long)job.needed, job.candidates, bytes);
}

static PyObject *kernel_names(PyObject *module, PyObject *unused) {
    PyObject *names = PyList_New(kernel_count);
    for (int index = 0; names && index < kernel_count; index++) {
        PyObject *name = PyUnicode_FromString(kernels[index].name);
        if (!name || PyList_SetItem(names, index, name)) Py_CLEAR(names);
    }
    return names;
}

static PyMethodDef functions[] = {
    {"count_lines", count_lines, METH_VARARGS, NULL},
    {"search", search, METH_VARARGS, NULL},
    {"basics", basics, METH_VARARGS, NULL},
    {"kernel_names", kernel_names, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "_native", NULL, -1, functions};

PyMODINIT_FUNC PyInit__native(void) {
    prepare_combinations();
    kernel_count = prepare_kernels(kernels);
    return PyModule_Create(&definition);
}
