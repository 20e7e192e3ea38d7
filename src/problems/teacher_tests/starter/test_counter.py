"""These use unittest, so they need nothing installed. A pytest file does as well."""

import unittest

from counter import Counter


class CounterTests(unittest.TestCase):
    def test_adds_up(self):
        counter = Counter(10)
        counter.add(3)
        counter.add(4)
        self.assertEqual(counter.value, 7)

    def test_refuses_to_pass_the_limit(self):
        with self.assertRaises(ValueError):
            Counter(2).add(3)

    def test_hidden_may_reach_the_limit(self):
        counter = Counter(5)
        counter.add(5)
        self.assertEqual(counter.value, 5)

    def test_hidden_a_refusal_changes_nothing(self):
        counter = Counter(5)
        for amount in (-1, 6):
            with self.assertRaises(ValueError):
                counter.add(amount)
            self.assertEqual(counter.value, 0)
