"""Jobs for other processes, which can import this module but not a test's."""

import os
import time


def who(job):
    time.sleep(0.002)
    return job, os.getpid()


def fails(job):
    raise ValueError(job)
