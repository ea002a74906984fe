-- Values that delimited text tends to damage. H2 and MySQL both read this file.
CREATE TABLE orders (
  id INT PRIMARY KEY,
  customer VARCHAR(40) NOT NULL,
  note VARCHAR(100),
  total DECIMAL(20, 4),
  due DATE,
  placed DATETIME(6)
);

INSERT INTO orders VALUES
  (1, 'Corner Bakery', 'plain', 19.9900, '2024-01-15', '2024-01-08 09:30:00'),
  (2, 'Salt, Pepper & Co', 'a comma, or two, inside', 1250.5000, '2024-02-29', '2024-02-01 12:00:00.5'),
  (3, 'The "Daily" Soup', 'it''s "urgent"', 0.0001, '2024-03-10', '2024-03-10 02:30:00.123456'),
  (4, 'Dock 4', 'first line
second line', -42.1000, '2024-11-03', '2024-11-03 01:30:00.001'),
  (5, 'No Details', NULL, NULL, NULL, NULL),
  (6, 'Spelled Out', 'null', 0.0000, '1970-01-01', '1970-01-01 00:00:00'),
  (7, 'Left Empty', '', 7.0000, '1969-12-31', '1969-12-31 23:59:59.999999'),
  (8, 'Café Größe', '味噌汁 🍲', 9999999999999999.9999, '9999-12-31', '2038-01-19 03:14:08.25');

-- No key, so that a workflow that exports into it can run more than once.
CREATE TABLE orders_copy AS SELECT * FROM orders WHERE 1 = 0;

-- Plain values, which Sqoop's own text holds too.
CREATE TABLE customers (id INT PRIMARY KEY, name VARCHAR(40) NOT NULL, city VARCHAR(40));
INSERT INTO customers VALUES (1, 'Corner Bakery', 'Porto'), (2, 'Dock 4', NULL), (3, 'Café Größe', 'Köln');

-- Out of date, and with a row of its own.
CREATE TABLE customers_copy (id INT PRIMARY KEY, name VARCHAR(40) NOT NULL, city VARCHAR(40));
INSERT INTO customers_copy VALUES (1, 'Corner Bakery', 'Lisbon'), (9, 'Only Here', NULL);

CREATE TABLE products (sku VARCHAR(10) PRIMARY KEY, name VARCHAR(40), price DECIMAL(8, 2));
INSERT INTO products VALUES ('L-1', 'Soup ladle', 12.50), ('P-2', 'Stock pot', 89.00), ('W-3', 'Whisk', NULL);

CREATE TABLE products_copy AS SELECT * FROM products WHERE 1 = 0;
