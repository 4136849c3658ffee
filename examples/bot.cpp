#include <algorithm>
#include <iostream>
#include <string>
int main() {
    std::ios::sync_with_stdio(false);
    int width, height;
    for (std::string rest, row; std::cin >> width && std::cin.ignore() >> height;) {
        std::getline(std::cin, rest);  // The header is WIDTHxHEIGHT/MINES.
        std::string cells;
        for (int r = 0; r < height && std::cin >> row; r++) cells += row;
        auto count = [&](int cell, char symbol, char mark) {  // Counts neighbours, and marks them.
            int y = cell / width, x = cell % width, found = 0;
            for (int r = std::max(y - 1, 0); r <= std::min(y + 1, height - 1); r++)
                for (int c = std::max(x - 1, 0); c <= std::min(x + 1, width - 1); c++)
                    if (cells[r * width + c] == symbol) cells[r * width + c] = mark, found++;
            return found;
        };
        int missing = -1;  // The mines that a clue still needs. At 0, a safe cell is found.
        for (std::string before; missing && before != cells;) {  // Marks mines F, and safe cells S.
            before = cells;
            for (int cell = 0; missing && cell < width * height; cell++) {
                int covered = cells[cell] < '1' || cells[cell] > '8' ? 0 : count(cell, '?', '?');
                missing = covered ? cells[cell] - '0' - count(cell, 'F', 'F') : -1;
                if (!missing || missing == covered) count(cell, '?', missing ? 'F' : 'S');
            }
        }
        int move = cells.find(missing ? '?' : 'S');
        std::cout << move / width << ',' << move % width << std::endl;  // endl flushes the line.
    }
}
