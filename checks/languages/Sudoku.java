import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Scanner;
import java.util.Set;

/** A checker in Java. With -Dwrong=true it leaves out the last rule that it knows. */
public class Sudoku {
    private static final boolean WRONG = Boolean.getBoolean("wrong");

    public static boolean sudoku(int[][] cells) {
        return keepsUnits(cells, !WRONG);
    }

    public static boolean sudoku(int[][] cells, int[][] cages, int[][] totals) {
        Map<Integer, Integer> left = new HashMap<>();
        Set<String> seen = new HashSet<>();
        for (int row = 0; row < cells.length; row++) {
            for (int column = 0; column < cells.length; column++) {
                int cage = cages[row][column], digit = cells[row][column];
                if (cage == 0) continue;
                left.put(cage, left.getOrDefault(cage, totals[row][column]) - digit);
                if (!seen.add(digit + " in cage " + cage) && !WRONG) return false;
            }
        }
        return keepsUnits(cells, true) && left.values().stream().allMatch(rest -> rest == 0);
    }

    private static boolean keepsUnits(int[][] cells, boolean withBoxes) {
        int size = cells.length, height = (int) Math.sqrt(size), width = size / height;
        Set<String> seen = new HashSet<>();
        for (int row = 0; row < size; row++) {
            for (int column = 0; column < size; column++) {
                int digit = cells[row][column];
                String box = digit + " in box " + row / height + "," + column / width;
                if (digit < 1 || digit > size || (withBoxes && !seen.add(box))) return false;
                if (!seen.add(digit + " in row " + row)) return false;
                if (!seen.add(digit + " in column " + column)) return false;
            }
        }
        return true;
    }

    /** Tests the classic checker on the text format, and prints how many boards it read. */
    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        int count = input.nextInt(), failures = 0;
        for (int turn = 0; turn < count; turn++) {
            boolean wins = input.nextInt() == 1;
            int[][] cells = new int[9][9];
            for (int at = 0; at < 81; at++) cells[at / 9][at % 9] = input.nextInt();
            if (sudoku(cells) != wins) failures++;
        }
        System.out.println(count);
        System.exit(input.hasNext() ? 2 : failures == 0 ? 0 : 1);
    }
}
