const STOCK = [
  { make: "BMW", model: "330i", year: 2022, price: 31900 },
  { make: "Ford", model: "F-150", year: 2021, price: 36500 },
  { make: "Toyota", model: "Corolla", year: 2023, price: 21400 },
];

const contains = (text, part) => text.toLowerCase().includes(part.toLowerCase());

export default function search({ make, model }) {
  const rows = STOCK.filter((car) => contains(car.make, make) && contains(car.model, model));
  return { total: rows.length, rows };
}
