import asyncio
from concurrent.futures import ThreadPoolExecutor


def run(coroutine):
    """In a thread, since after a browser test Playwright keeps a loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()
